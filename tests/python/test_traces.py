"""The sources that only Python has. traces.test.mjs compares the files with Node."""

import gzip
import io
import os
import pickle
import signal
import sys
import threading
import warnings
from collections import namedtuple
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import h5py
import numpy as np
import pandas as pd
import pyarrow as pa
from support import InFolder

import policygraph as pg

TRACES = Path(__file__).parents[2] / "data/traces"
EPISODES, LENGTH = 12, 25
STEPS = EPISODES * LENGTH


def read(source, **options):
    return pg.PolicyGraph.from_traces(source, **{"on_note": len, "progress": False, **options})


def planted():
    """Each episode's observations, one more than its actions. Their second number decides."""
    observations = np.random.default_rng(1).normal(size=(EPISODES, LENGTH + 1, 3)).astype("f4")
    observations += np.sign(observations) / 4
    return observations, (observations[:, :-1, 1] > 0).astype(int)


def d4rl():
    observations, actions = planted()
    return {
        "actions": actions.ravel(),
        "observations": observations[:, :-1].reshape(-1, 3),
        "rewards": np.ones(STEPS),
        "terminals": np.arange(STEPS) % LENGTH == LENGTH - 1,
    }


def minari_episodes():
    return [
        SimpleNamespace(
            id=number,
            actions=actions,
            observations={"arm": (seen[:, :1], seen[:, 1]), "mission": ["lift"] * (LENGTH + 1)},
            rewards=np.full(LENGTH, number),
            terminations=np.arange(LENGTH) == LENGTH - 1,
            truncations=np.zeros(LENGTH, bool),
            infos={"success": np.arange(LENGTH + 1) == LENGTH + number % 2},
        )
        for number, (seen, actions) in enumerate(zip(*planted(), strict=True))
    ]


def write_hdf5(group, arrays):
    for name, value in arrays.items():
        if isinstance(value, tuple):
            value = {f"_index_{at}": it for at, it in enumerate(value)}
        if isinstance(value, dict):
            write_hdf5(group.create_group(name), value)
        else:
            group[name] = value


class Reading(InFolder):
    def assert_planted(self, source, deciding, **options):
        graph = read(source, **options)
        self.assertEqual((graph.stats.decisions, graph.stats.episodes), (STEPS, EPISODES))
        for value, action in [(-1, "0"), (1, "1")]:
            likeliest = graph.what({deciding: value}).actions[0]
            self.assertEqual((likeliest.action, likeliest.probability), (action, 1))
        return graph

    def assert_refused(self, code, words, source, **options):
        with self.assertRaisesRegex(pg.PolicyGraphError, words) as caught:
            read(source, **options)
        self.assertEqual(caught.exception.code, code)


class Frames(Reading):
    def test_a_frame_gives_the_graph_of_its_csv(self):
        for path in TRACES.glob("*.csv"):
            expected = read(path).save()
            frame = pd.read_csv(path)
            indexed = frame.set_index(list(frame.columns[:2]))
            arrow = frame.convert_dtypes(dtype_backend="pyarrow")
            for kind, it in enumerate([frame, indexed, frame.convert_dtypes(), arrow]):
                self.assertEqual(read(it).save(), expected, (path.name, kind))

    def test_random_columns_of_every_type_mean_what_their_csv_does(self):
        for seed in range(12):
            luck = np.random.default_rng(seed)
            few = luck.integers(0, 3, (9, STEPS))
            columns = {
                "float32": (few[0] / 10).astype("f4"),
                "long": luck.random(3)[few[1]],
                "masked": pd.array(few[2] / 3, "Float32"),
                "whole": pd.array(few[3], "Int64"),
                'a "100%" é': np.array(["x", 'say "%s"', "thé"])[few[4]],
                "category": pd.Categorical.from_codes(few[5], ["low", "mid", "high"]),
                "flag": pd.array(few[6] > 0, "boolean"),
                "tiny": few[7] * 1e-9,
            }
            frame = pd.DataFrame(columns).sample(4, axis=1, random_state=luck)
            frame = frame.mask(luck.random(frame.shape) < 0.3).assign(action=few[8])
            frame.to_csv(self.path, index=False)
            self.assertEqual(read(frame).save(), read(self.path).save(), seed)

    def test_cells_may_hold_arrays_and_dicts(self):
        arrays = d4rl()
        rows = list(arrays["observations"])
        expected = read(arrays, learn=True).save()
        for cells in rows, [tuple(it) for it in rows]:
            frame = pd.DataFrame({**arrays, "observations": cells})
            self.assertEqual(read(frame, learn=True).save(), expected)
        self.assertEqual(
            read(pa.table({**arrays, "observations": rows}), learn=True).save(), expected
        )
        nested = [{"arm": {"x": it[0], "y": it[1]}, "goal": None} for it in rows]
        self.assert_planted(pd.DataFrame({**arrays, "observations": nested}), "observations.arm.y")

    def test_times_order_the_rows(self):
        rows = {"place": ["a", "b", "c"] * 20, "action": [0, 1, 0] * 20, "episode": 0}
        for zone in None, "Europe/Madrid":
            times = pd.date_range("2024-10-27 01:30", periods=60, freq="3min", tz=zone)
            graph = read(pd.DataFrame(rows, times).sample(frac=1, random_state=1))
            self.assertEqual(graph.stats.edges, 3)

    def test_an_unnamed_level_is_told_of(self):
        frame = pd.DataFrame({"x": [0, 1], "action": [0, 1]})
        with self.assertWarnsRegex(pg.PolicyGraphWarning, "level 0 .* rename_axis") as caught:
            pg.PolicyGraph.from_traces(
                pd.concat([frame] * 2, keys=["a", "b"], names=[None, "step"]),
                columns={"step": None},
            )
        self.assertEqual(caught.filename, __file__)


class Arrays(Reading):
    def test_a_dict_gives_the_graph_of_its_files(self):
        arrays = d4rl()
        expected = self.assert_planted(arrays, "observations_1").save()
        np.savez(self.folder / "a.npz", **arrays)
        with h5py.File(self.folder / "a.hdf5", "w") as file:
            write_hdf5(file, {**arrays, "metadata": {"weights": np.ones((STEPS, 2))}})
        lists = {name: list(it) for name, it in arrays.items()}
        with np.load(self.folder / "a.npz") as archive:
            for source in lists, archive, self.folder / "a.npz", self.folder / "a.hdf5":
                self.assertEqual(read(source).save(), expected)

    def test_layouts(self):
        observations, actions = planted()
        arrays = d4rl()
        nested = {"arm": {"y": arrays["observations"][:, 1:2]}}
        self.assert_planted({**arrays, "observations": nested}, "observations.arm.y")
        episodes = [{"obs": o, "actions": a} for o, a in zip(observations, actions, strict=True)]
        demos = {f"demo_{at}": it for at, it in enumerate(episodes)}
        ends = {"episode_ends": np.arange(1, EPISODES + 1) * LENGTH}
        joined = {"obs": observations.reshape(-1, 3), "actions": actions.ravel(), **ends}
        stacked = {"obs": list(observations), "actions": list(actions)}
        for source in episodes, {"episodes": episodes}, {"data": demos}, joined, stacked:
            self.assert_planted(source, "obs_1")

    def test_records(self):
        names = ["action", "obs", "reward", "done"]
        rows = list(zip(*d4rl().values(), strict=True))
        dicts = [dict(zip(names, it, strict=True)) for it in rows]
        named = namedtuple("Step", names)
        step = dataclass(type("Step", (), {"__annotations__": dict.fromkeys(names, object)}))
        table = np.array(rows, list(zip(names, [int, "3f4", float, bool], strict=True)))
        for source in (
            dicts,
            iter(dicts),
            [named(*it) for it in rows],
            [step(*it) for it in rows],
            table,
        ):
            self.assert_planted(source, "obs_1")

    def test_a_frame_in_other_forms(self):
        frame = pd.read_csv(TRACES / "taxi.csv")
        expected = read(frame).save()
        for orient in "dict", "list", "split", "records", "index":
            self.assertEqual(read(frame.to_dict(orient)).save(), expected, orient)
        with pd.read_csv(TRACES / "taxi.csv", chunksize=500) as chunks:
            self.assertEqual(read(chunks).save(), expected)
        cells = read([(0.5, 0), (1.5, 1)] * 9, columns={"action": 1})
        self.assertEqual([it.name for it in cells.vocabulary.actions], ["0", "1"])

    def test_minari(self):
        (self.folder / "data").mkdir()
        with h5py.File(self.folder / "data/main_data.hdf5", "w") as file:
            for episode in map(vars, minari_episodes()):
                group = file.create_group(f"episode_{episode.pop('id')}")
                write_hdf5(group, episode)
                group["observations"].create_dataset("image", (LENGTH + 1,), h5py.vlen_dtype("u1"))
        with self.assertWarnsRegex(
            pg.PolicyGraphWarning, '"observations.image": it holds pictures'
        ):
            episodes = pg.Episodes.from_traces(self.folder).list()
        self.assertEqual(
            [(it.id, it.steps, it.return_, it.outcomes["infos.success"]) for it in episodes],
            [(str(it), LENGTH, it * LENGTH, it % 2 == 0) for it in range(EPISODES)],
        )
        graph = self.assert_planted(self.folder, "observations.arm_1")
        dataset = mock.MagicMock(["iterate_episodes", "__len__"], iterate_episodes=minari_episodes)
        dataset.__len__.return_value = EPISODES
        self.assertEqual(read(dataset).save(), graph.save())

    def test_refusals(self):
        arrays = d4rl()
        self.assert_refused(
            "invalid-file",
            '"observations": it has no entry',
            {**arrays, "observations": np.ones((7, 3))},
        )
        self.assert_refused(
            "invalid-file", "pictures", {**arrays, "observations": np.zeros((STEPS, 84, 84), "u1")}
        )
        self.assert_refused("invalid-argument", "source is 7; expected a path", 7)
        self.assert_refused("invalid-argument", r"source\[0\] is 'a.csv'", ["a.csv"])
        self.assert_refused("invalid-file", "folder without", self.folder)
        for magic in b"PAR1", b"PK\3\4", b"\x93NUM", b"\x89HDF":
            self.assert_refused("invalid-file", "damaged or cut short", magic + bytes(40))
        for empty in [], {}, pd.DataFrame(), pd.DataFrame(columns=["x", "action"]), b"":
            self.assertRaises(pg.PolicyGraphError, read, empty)
        with mock.patch.dict(sys.modules, h5py=None):
            self.assert_refused("load-failed", "pip install h5py", b"\x89HDF")

    def test_nothing_is_unpickled(self):
        class Trap:
            def __reduce__(_):
                return os.mkdir, (str(self.folder / "ran"),)

        np.savez(self.folder / "a.npz", **d4rl(), infos=np.array([Trap()] * STEPS))
        np.save(self.folder / "a.npy", np.array([[Trap()]]))
        self.assert_planted(self.folder / "a.npz", "observations_1")
        self.assert_refused("invalid-file", "one NumPy array", self.folder / "a.npy")
        self.assert_refused("invalid-file", "a Python pickle", pickle.dumps(Trap()))
        self.assertFalse((self.folder / "ran").exists())


class Pipe(io.BytesIO):
    def seekable(self):
        return False

    def read(self, size=-1):
        return super().read(min(size, 1000))


class Files(Reading):
    def test_every_way_of_giving_a_file(self):
        path = TRACES / "taxi.csv"
        data, expected = path.read_bytes(), read(path).save()
        later = io.BytesIO(b"skip" + data)
        later.seek(4)
        packed = gzip.compress(data)
        with (
            path.open("rb") as binary,
            path.open() as text,
            gzip.open(io.BytesIO(packed)) as unpacked,
        ):
            whole = [str(path), data, memoryview(data), "\ufeff" + data.decode()]
            for source in *whole, binary, text, unpacked, later, Pipe(data), Pipe(packed):
                self.assertEqual(read(source).save(), expected)
            self.assertFalse(binary.closed)
        parquet = pd.read_csv(path).to_parquet()
        self.assertEqual(read(Pipe(parquet)).save(), expected)
        self.assertRaises(FileNotFoundError, read, "no-such.csv")

    def test_a_cut_off_file_warns(self):
        packed = gzip.compress((TRACES / "taxi.csv").read_bytes())[:-2000]
        for source in packed, gzip.open(io.BytesIO(packed)):  # noqa: SIM115
            with self.assertWarnsRegex(pg.PolicyGraphWarning, "cut off"):
                self.assertEqual(pg.PolicyGraph.from_traces(source).save(), read(packed).save())

    def test_late_disorder_is_read_again_unless_it_is_a_stream(self):
        rows = [f"{it // 10},{it % 10},{it % 3},{it % 2}\n" for it in range(60_000)]
        text = "episode,step,x,action\n" + "".join(rows[:-2] + rows[:-3:-1])
        shares = []
        expected = read("episode,step,x,action\n" + "".join(rows)).save()
        self.assertEqual(read(text, progress=shares.append).save(), expected)
        self.assertEqual((shares, shares[-1]), (sorted(shares), 1))
        self.assertGreater(len(set(shares)), 4)
        self.assert_refused("invalid-file", "`in_order=False`", Pipe(text.encode()))
        self.assertEqual(read(Pipe(text.encode()), in_order=False).save(), expected)

    def test_ctrl_c_stops_an_endless_log(self):
        def endless():
            threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
            while True:
                yield {"x": 1, "action": 0}

        self.assertRaises(KeyboardInterrupt, read, endless())

    def test_pgeon(self):
        graph = read(TRACES / "taxi.csv")
        files = graph.export("pgeon")
        self.path.write_bytes(gzip.compress(files["nodes"].encode("utf-16")))
        names = [it.name for it in graph.vocabulary.actions]
        for given in (
            {"nodes": self.path, "edges": files["edges"]},
            {"gram": graph.export("cypher")},
        ):
            opened = pg.PolicyGraph.from_pgeon(**given, actions=names, on_note=len)
            self.assertEqual(opened.stats.edges, graph.stats.edges)
        with self.assertRaisesRegex(
            pg.PolicyGraphError, "nodes with edges or trajectories, or gram"
        ):
            pg.PolicyGraph.from_pgeon(self.path)


class Options(Reading):
    def test_pythons_own_values(self):
        frame = pd.read_csv(TRACES / "cartpole.csv")
        graph = read(
            frame,
            columns={"state": frame.columns[frame.columns.str.startswith("pole")], "reward": None},
            cuts={"pole_angle": np.array([-0.1, 0.1]), "lean": (np.float32(0.5),)},
            define={"lean": "abs(pole_angle)"},
            actions={np.int64(0): "push left"},
            episodes=range(3, 8),
            agent=None,
        )
        cuts = {it.name: it.cuts for it in graph.vocabulary.variables}
        self.assertEqual(list(cuts), ["pole_angle", "pole_angular_velocity", "lean"])
        self.assertEqual((cuts["pole_angle"], cuts["lean"]), ([-0.1, 0.1], [0.5]))
        self.assertEqual(graph.vocabulary.actions[0].phrase, "push left")
        self.assertEqual(graph.stats.decisions, frame.episode.between(3, 7).sum())
        rest = read(frame, discretizer=graph, episodes={"from": 8})
        self.assertEqual(graph.merge(rest).stats.decisions, (frame.episode >= 3).sum())

    def test_a_report_gives_its_graph(self):
        for options in {}, {"learn": {"max_states": 4}, "define": {"lean": "abs(pole_angle)"}}:
            report = pg.inspect_traces(TRACES / "cartpole.csv", **options)
            graph = read(TRACES / "cartpole.csv", **report.options)
            self.assertEqual(graph.save(), read(TRACES / "cartpole.csv", **options).save())
            self.assertEqual(report.summary.nodes, graph.stats.nodes)
        self.assertIn("held-out agreement", str(report))
        self.assertIn("pole_angle", list(report.to_frame().name))

    def test_a_plain_log_raises_no_warning(self):
        with warnings.catch_warnings(action="error"):
            pg.PolicyGraph.from_traces(TRACES / "cartpole.csv")

    def test_errors_are_in_pythons_terms(self):
        for options, words in [
            ({"max_states": 4}, "an option is 'max_states'; expected one of: columns"),
            ({"learn": {"maxStates": 4}}, 'a key of learn .* one of: "max_states"'),
            ({"learn": {"max_states": 1}}, "max_states is 1; expected a whole number from 2"),
            ({"learn": 32}, 'learn is 32; expected True, or a dict such as {"max_states"'),
            ({"columns": ["x"]}, "columns is a list; expected a dict"),
            ({"columns": {"state": "x"}}, 'columns.state is "x"; expected an array'),
            ({"cuts": {"x": [1, np.nan]}}, r"cuts.x\[1\] is NaN; expected a finite number"),
            ({"episodes": 5}, r"episodes is 5; expected one such as range\(100, 200\)"),
            ({"episodes": range(0, 9, 2)}, "consecutive"),
            ({"discretizer": len}, "expected a PolicyGraph"),
            ({"on_note": 1}, "on_note is 1"),
            ({"in_order": 1}, "in_order is 1"),
        ]:
            self.assert_refused("invalid-argument", words, "x,action\n1,0\n", **options)
