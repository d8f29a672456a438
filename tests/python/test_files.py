"""Several recorders that are given one path."""

import gzip
import multiprocessing
import os
import unittest
from concurrent.futures import ThreadPoolExecutor

from gymnasium.vector import AsyncVectorEnv, SyncVectorEnv
from pettingzoo.utils import parallel_to_aec
from support import InFolder, Scripted, Together

from policygraph import RecordTrace
from policygraph.pettingzoo import RecordAECTrace, RecordParallelTrace

REFUSAL = "another recorder is using this file"


def play(env, action=0):
    env.reset()
    for _ in range(3):
        env.step(action)


class OnePath(InFolder):
    def recorder(self):
        return RecordTrace(Scripted(), self.path)

    def test_a_vector_of_recorders_is_refused_and_the_last_trace_is_kept(self):
        path = self.path
        for vector in (SyncVectorEnv, AsyncVectorEnv):
            with self.subTest(vector):
                path.write_text("the last trace")
                env = vector([lambda: RecordTrace(Scripted(), path)] * 4)
                try:
                    with self.assertRaisesRegex(ValueError, REFUSAL):
                        env.reset()
                finally:
                    env.close(terminate=True)
                self.assertEqual(path.read_text(), "the last trace")

    def test_one_thread_records_and_the_others_are_refused(self):
        def run(env):
            with env:
                play(env)

        for threads in (1, 4):
            envs = [self.recorder() for _ in range(4)]
            with ThreadPoolExecutor(threads) as pool:
                errors = [it.exception() for it in [pool.submit(run, env) for env in envs]]
            self.assertEqual([REFUSAL in str(it) for it in errors if it], [True] * 3)
            self.assertEqual([row["step"] for row in self.rows()], ["0", "1", "2", "3"])

    def test_a_recording_goes_on_after_others_are_refused(self):
        with self.recorder() as first:
            play(first)
            for second in (
                self.recorder(),
                RecordParallelTrace(Together(one=Scripted()), self.path),
                RecordAECTrace(parallel_to_aec(Together(one=Scripted())), self.path),
            ):
                with self.assertRaisesRegex(ValueError, REFUSAL):
                    second.reset()
                second.close()
            play(first, 1)
        self.assertEqual(self.actions(), [*"000111"])

    @unittest.skipUnless(hasattr(os, "fork"), "it needs fork")
    def test_a_forked_copy_of_a_recording_is_refused(self):
        def refused():
            with self.assertRaisesRegex(ValueError, REFUSAL):
                play(env, 1)

        with self.recorder() as env:
            play(env)
            child = multiprocessing.get_context("fork").Process(target=refused)
            child.start()
            child.join()
        self.assertEqual((child.exitcode, self.actions()), (0, [*"000"]))

    def test_a_recorder_that_was_dropped_unclosed_gives_way(self):
        self.path = self.folder / "trace.csv.gz"
        for action in (0, 1):
            env = self.recorder()
            env.cycle = env
            play(env, action)
        env.close()
        lines = gzip.decompress(self.path.read_bytes()).decode().splitlines()
        self.assertEqual([line.split(",")[3] for line in lines], ["action", "1", "1", "1", ""])

    def test_a_device_may_be_shared(self):
        with RecordTrace(RecordTrace(self.recorder(), os.devnull), os.devnull) as env:
            play(env)
        self.assertEqual(self.actions(), [*"000"])

    def test_a_missing_folder_is_reported_at_once(self):
        with self.assertRaises(FileNotFoundError):
            RecordTrace(Scripted(), self.folder / "missing" / "trace.csv")
