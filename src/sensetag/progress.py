"""Progress bars, shown on a terminal only."""

from __future__ import annotations

from typing import TYPE_CHECKING, NoReturn

if TYPE_CHECKING:
    from tqdm import tqdm


def progress_bar(
    label: str, *, unit: str, total: int | None = None, done: int = 0
) -> tqdm[NoReturn]:
    """A bar on standard error that appears once a job has taken a second."""
    from tqdm import tqdm

    return tqdm(
        desc=label,
        unit=unit,
        total=total,
        initial=done,
        unit_scale=True,
        delay=1,
        leave=False,
        disable=None,
    )
