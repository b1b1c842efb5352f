"""Rendering documents in several processes, in order."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache

from sensetag.batch.inputs import Input
from sensetag.batch.render import Renderer, Settings
from sensetag.errors import SensetagError
from sensetag.models.neural.encoder import usable_cores
from sensetag.tagger import Progress

_CHARACTERS_A_TASK = 20_000
_TASKS_A_WORKER = 3
# A worker returns its output whole, so a longer document is streamed by the main process.
_LONGEST_FOR_A_WORKER = 1_000_000

_renderer = cache(Renderer)


def rendered_by_workers(
    own: Renderer, inputs: Iterable[Input], progress: Progress, jobs: int
) -> Iterator[Iterable[str]]:
    """As `own.rendered`. The workers share the cores, and there are never more of them."""
    jobs = min(jobs, usable_cores())
    threads = usable_cores() // jobs
    waiting: deque[Future[tuple[list[str], int]]] = deque()

    def take(leave: int) -> Iterator[list[str]]:
        while len(waiting) > leave:
            documents, words = waiting.popleft().result()
            progress(words)
            yield from ([document] for document in documents)

    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        for task in _tasks(inputs):
            if len(task[0].text) > _LONGEST_FOR_A_WORKER:
                yield from take(0)
                yield from own.rendered(task, progress)
            else:
                waiting.append(pool.submit(_work, own.settings, threads, task))
                yield from take(_TASKS_A_WORKER * jobs)
        yield from take(0)
    except BrokenProcessPool as error:
        remedy = "run the same command again; with -o, it resumes"
        raise SensetagError(f"a worker process died, perhaps out of memory; {remedy}") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _tasks(inputs: Iterable[Input]) -> Iterator[list[Input]]:
    task: list[Input] = []
    size = 0
    for one in inputs:
        size += len(one.text) + 1
        if task and size > _CHARACTERS_A_TASK:
            yield task
            task, size = [], len(one.text)
        task.append(one)
    if task:
        yield task


def _follow_parent() -> None:
    """Leave interrupts to the main process, and end if it is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def _work(settings: Settings, threads: int, task: list[Input]) -> tuple[list[str], int]:
    words: list[int] = []
    documents = _renderer(settings, threads).rendered(task, words.append)
    return ["".join(parts) for parts in documents], sum(words)
