// The workers' program. The build turns it into one string, for a blob in a page and for
// `eval` in Node, since a worker's own file cannot be loaded from file:// or another origin.

import { serve } from "./serve.js";
import { perform, type Task } from "./tasks.js";

serve<Task>(perform);
