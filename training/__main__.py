"""Train a network: python -m training RECIPE FOLDER. Run it again to resume."""

import argparse
import contextlib
from pathlib import Path

from gos_engine.analysis.builtin.background import usable_cores
from training.jobs import Mapper, local_workers, ray_workers
from training.recipes import RECIPES
from training.teacher import KataGo


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("recipe", choices=RECIPES)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--katago", nargs=2, metavar=("PROGRAM", "MODEL"))
    parser.add_argument(
        "--start", type=Path, metavar="NETWORK", help="go on from this, and skip the recipe's start"
    )
    parser.add_argument("--device", help="PyTorch's; by default an accelerator, if there is one")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", type=int, default=usable_cores(), help="local processes")
    where.add_argument("--ray", metavar="ADDRESS", help="play on this Ray cluster")
    options = parser.parse_args()
    if options.jobs < 1:
        parser.error("--jobs must be 1 or more")
    if options.start and not RECIPES[options.recipe].start:
        parser.error(f"{options.recipe} begins untrained, so it takes no --start")
    if options.start and not options.start.is_file():
        parser.error(f"{options.start} is not a file")
    if options.ray == "local":
        parser.error("--ray joins a cluster that is running; on one machine use --jobs")

    # Imported late, so that the workers, which import this module, do without PyTorch.
    import torch

    from training.pipeline import Means, Pipeline

    found = torch.accelerator.current_accelerator(check_available=True)
    device = options.device or (found.type if found else "cpu")

    with contextlib.ExitStack() as stack:
        workers: Mapper = ray_workers
        if options.ray:
            import ray

            stack.enter_context(ray.init(address=options.ray, ignore_reinit_error=True))
        else:
            workers = stack.enter_context(local_workers(options.jobs))
        means = Means(workers, options.jobs, device, options.katago and KataGo(*options.katago))
        pipeline = Pipeline(RECIPES[options.recipe], options.folder, means)
        pipeline.run(options.start)
    print(f"The best network is {pipeline.best}")


if __name__ == "__main__":
    main()
