// The package's messages name its options. On the command line they name the flags.

/** Each pattern is anchored to an end of the message, so that it cannot match the user's own text. */
const REWORDINGS: readonly (readonly [RegExp, string])[] = [
  [/^columns\.(state|ignore)\b/, "--$1"],
  [/^columns\.(?!next)(\w+)/, "--column $1"],
  [
    /^a key of columns is (".*"); expected .*/s,
    "--column has the role $1; expected one that --help lists",
  ],
  [/^cuts: unknown/, "--cuts or --categories: unknown"],
  [/^episodes\.(from|to) is/, "the range of --episodes ends at"],
  [/^define\./, "--define "],
  [/^learn: maxStates is/, "--max-states is"],
  [/^(discretizer: .*; expected no )`cuts`$/s, "$1--cuts"],
  [/ leave out `learn`$/, " leave out --learn and --max-states"],
  [/ with `evaluate`, or from Python\.$/, " with the package's evaluate(), or from Python."],
  [/^stalledFor is/, "--stalled-for is"],
  [/^failure: a stall needs/, "--stalled-for needs"],
  [/^the episodes do not suit env:/, "the log does not suit --env:"],
  [/^maxRules is/, "--limit is"],
  [
    /^(actions|agents?|autoreset|choose|colour|cuts|dates|decimal|define|delimiter|dialect|discretizer|episodes|failure|limit|observed|outputs|planes|player|seed|workers|x|y)(?=: | is |\[\d)/,
    "--$1",
  ],
  [/^the agent is/, "--agents has"],
  [
    /^files: expected .*/,
    "expected pgeon's nodes with its edges or trajectories, or else its .gram alone",
  ],
  [
    / as columns\.episode, columns\.agent or columns\.run$/,
    " with --column episode=NAME, agent=NAME or run=NAME",
  ],
  [
    / as columns\.episode, or fewer columns as columns\.state$/,
    " with --column episode=NAME, or fewer columns with --state",
  ],
  [/ as columns\.state$/, " with --state"],
  [
    /, and the action's as columns\.action$/,
    ", and the action's, such as --column action=3 --column reward=4",
  ],
  [/ as columns\.(\w+)(\.?)$/, " with --column $1=NAME$2"],
  [/ is columns\.(\w+) too; expected one role$/, " is the $1 too; expected one role"],
  [/, unless columns\.(\w+) is null$/, ", unless --column $1= gives no column that role"],
  [
    /, or cuts of null if the column holds categories$/,
    ", or --categories if the column holds those",
  ],
  [
    /leave it out, and if it is a measure, give it cuts$/,
    "leave it out with --ignore, and if it is a measure, give it --cuts",
  ],
  [/set `decimal` to "," or "\."$/, "pass --decimal , or --decimal ."],
  [
    /set `dates` to "day-first" or "month-first"(\)?)(?=$|, unless)/,
    "pass --dates day-first or --dates month-first$1",
  ],
  [/set `(observed|autoreset)` to "([\w-]+)"(\.?)$/, "pass --$1 $2$3"],
  [/ with `episodes`\.$/, " with --episodes."],
  [
    /(?<=pass |fits with |" or )(choose|planes): "([\w-]+)"(?=\.?$| or planes: "height-width"$)/g,
    "--$1 $2",
  ],
  [
    / as externalData(?=, or a model that PyTorch exported with external_data=False$)/,
    " beside it",
  ],
  [/`inOrder: false`$/, "--any-order"],
  [/^a worker failed \(`workers: 0`/, "a worker failed (--workers 0"],
  [/expected a kitchen with oldDynamics: true$/, "expected --cooking-rule old"],
  [/; this kitchen has the (old|new) cooking rule \([\w ]+\)$/, "$&, which --cooking-rule changes"],
];

export function inFlagTerms(message: string): string {
  return REWORDINGS.reduce((text, [pattern, flag]) => text.replace(pattern, flag), message);
}
