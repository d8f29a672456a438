"""The example notebook, run in a real kernel."""

import unittest
from pathlib import Path

import nbformat
from nbclient import NotebookClient


class Notebook(unittest.TestCase):
    def test_it_goes_from_a_policy_to_the_cause_of_its_failures(self):
        notebook = nbformat.read(Path(__file__).parents[2] / "examples/lander.ipynb", 4)
        NotebookClient(notebook, timeout=600).execute()

        def shown(code):
            [cell] = [it for it in notebook.cells if it.source.splitlines()[-1].startswith(code)]
            return cell.outputs[-1].data

        self.assertRegex(shown("episodes.why_fail")["text/plain"], "When at the start vx is")
        self.assertRegex(shown("reactions.to_frame")["text/plain"], r"vx +False")
        self.assertRegex(shown("mended.why_fail")["text/plain"], r"^I fail in (none|\d) of 100")
        [view] = [it.outputs[-1].data for it in notebook.cells if it.source == "graph"]
        self.assertRegex(view["text/plain"], r"keeps (9|10)\d%")
        self.assertLessEqual({"image/svg+xml", "application/vnd.jupyter.widget-view+json"}, {*view})
