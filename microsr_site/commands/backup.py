from argparse import Namespace

from microsr_site import storage


def run(args: Namespace) -> None:
    target = args.dest / storage.dated_name("microsr") if args.dest.is_dir() else args.dest
    storage.back_up(target)
    print(f"Backed up to {target}")
