"""Figures and a notebook's outputs. pictures.test.mjs compares the figures with Node's."""

import base64
import gzip
import signal
import sys
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from ipywidgets import Widget
from ipywidgets.widgets.widget import _instances as open_widgets
from support import InFolder

from policygraph import PolicyGraph, PolicyGraphError, _native

FIXTURES = Path(__file__).parents[1] / "fixtures"
CAR = PolicyGraph.load(FIXTURES / "graph-v2-learned.json")
COOK = PolicyGraph.load(FIXTURES / "graph-v1.json")
SVG, TEXT, WIDGET = "image/svg+xml", "text/plain", "application/vnd.jupyter.widget-view+json"


def widget_of(shown):
    return open_widgets[shown._repr_mimebundle_()[WIDGET]["model_id"]]


class Figures(InFolder):
    def test_a_title_stays_text_in_the_file(self):
        title = '</text><script>"日本" & co'
        figure = CAR.plot(self.folder / "car.SVG", title=title)
        self.assertIn(title, ElementTree.parse(self.folder / "car.SVG").getroot().itertext())
        self.assertEqual((self.folder / "car.SVG").read_text("utf-8"), figure._repr_svg_())

    def test_a_state_may_be_a_dict_or_its_text(self):
        onion = COOK.plot(at={"held": "Onion"})
        self.assertEqual(onion, COOK.plot(at="held(Onion)"))
        self.assertNotEqual(onion, COOK.plot(at={"held": "Dish"}))

    def test_mistakes_are_named(self):
        for graph, options, code, message in [
            (CAR, {"path": self.folder / "a.png"}, "invalid-argument", r"'a.png'.* ends in \.svg"),
            (CAR, {"view": "pie"}, "unknown-name", "one of: map, summary, here, whole"),
            (CAR, {"x": "speed"}, "invalid-argument", 'x is "speed".*position'),
            (CAR, {"x": 0}, "invalid-argument", "x is 0; expected text"),
            (CAR, {"view": "whole", "x": "position"}, "invalid-argument", "only for view map"),
            (CAR, {"size": "800x500"}, "invalid-argument", r"such as \(800, 500\)"),
            (CAR, {"size": (8, 5)}, "invalid-argument", "from 240 to 4000"),
            (COOK, {"view": "map"}, "invalid-argument", "no numbers"),
            (COOK, {"by": ["hat"]}, "unknown-predicate", "hat"),
            (COOK, {"at": {"held": "Hat"}}, "unknown-value", "Hat"),
        ]:
            with self.subTest(options), self.assertRaisesRegex(PolicyGraphError, message) as found:
                graph.plot(**options)
            self.assertEqual(found.exception.code, code)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_ctrl_c_ends_a_script_that_would_run_for_ever(self):
        endless = "function main() { for (;;) try { for (;;); } catch {} }"
        with self.assertRaises(KeyboardInterrupt):
            _native.run_script(endless, "", str, lambda: signal.raise_signal(signal.SIGINT))


class Outputs(unittest.TestCase):
    def test_a_graph_is_a_widget_a_picture_and_words(self):
        for graph, view in [(CAR, "map"), (COOK, "summary")]:
            output, widget = graph._repr_mimebundle_(), widget_of(graph)
            self.assertEqual([output[SVG], output[TEXT]], [graph.plot().svg, repr(graph)])
            self.assertEqual(widget.attributes["view"], view)
            self.assertEqual(gzip.decompress(base64.b64decode(widget.graph)).decode(), graph.save())

    def test_widgets_share_one_viewer_while_it_is_open(self):
        viewer = widget_of(CAR).viewer
        self.assertIs(widget_of(COOK).viewer, viewer)
        Widget.close_all()
        self.assertIsNotNone(widget_of(COOK).viewer.comm)

    def test_show_draws_what_its_widget_opens_on(self):
        busiest = COOK.neighbourhood("held(Dish)").state
        for options, figure in [
            ({"state": {"held": "Dish"}}, COOK.plot(at=busiest)),
            ({"state": {"held": "Dish"}, "view": "summary"}, COOK.plot(view="summary")),
            ({"colour": "held"}, COOK.plot(colour="held")),
        ]:
            shown = COOK.show(**options)
            self.assertEqual(shown._repr_mimebundle_()[SVG], figure.svg)
            self.assertEqual(widget_of(shown).attributes["view"], figure.view)

    def test_show_refuses_what_the_page_would(self):
        for options in [{"hide": "hat"}, {"colour": "hat"}, {"view": "whole", "state": "hat(On)"}]:
            with self.assertRaisesRegex(PolicyGraphError, "hat"):
                COOK.show(**options)

    def test_without_anywidget_there_is_the_picture(self):
        with mock.patch.dict(sys.modules, {"anywidget": None}):
            sys.modules.pop("policygraph._widget", None)
            self.assertEqual(set(COOK._repr_mimebundle_()), {SVG, TEXT})

    def test_a_large_graph_is_sent_only_when_asked_for(self):
        with mock.patch("policygraph._display.MOST_EDGES_UNASKED", COOK.stats.edges - 1):
            self.assertEqual(set(COOK._repr_mimebundle_()), {SVG, TEXT})
            self.assertIn(WIDGET, COOK.show()._repr_mimebundle_())

    def test_a_build_without_pictures_says_what_to_do(self):
        with mock.patch("policygraph._bundles.files", return_value=FIXTURES):
            self.assertRegex(COOK._repr_mimebundle_()[TEXT], "10 states.*\n.*Install Node")
            with self.assertRaisesRegex(PolicyGraphError, "Install Node"):
                COOK.plot()
