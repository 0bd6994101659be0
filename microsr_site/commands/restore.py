from argparse import Namespace

from microsr_site import storage


def run(args: Namespace) -> None:
    kept = storage.restore(args.file)
    print(f"Restored {args.file}" + f"\nWhat it replaced is kept as {kept}" * bool(kept))
