"""A GTP engine that does as it is told: `fake_gtp_engine.py LOG ANSWER...`.

It appends each command to LOG. The nth `genmove` in LOG gets the nth answer, and later ones the
last, so a restarted engine carries on. `die`, `hang` and `refuse` are acted out. FAKE_COMMANDS
lists the extensions that it knows, and FAKE_SILENCE is the seconds that it takes to start.
"""

import os
import sys
import time
from pathlib import Path


def command_line(log, *answers):
    return " ".join(f'"{word}"' for word in (sys.executable, __file__, log, *answers))


def hang(log):
    """It holds a lock meanwhile, by which a test on any system can tell when it has ended."""
    import filelock

    with filelock.FileLock(log.with_suffix(".alive")):
        log.with_suffix(".hung").touch()
        time.sleep(60)


def main(log, answers):
    time.sleep(float(os.environ.get("FAKE_SILENCE", 0)))
    known = "\n".join(os.environ.get("FAKE_COMMANDS", "").split())
    replies = {
        "name": "= Fake",
        "list_commands": f"= {known}",
        "boardsize 4": "? unacceptable size",
    }
    print("A banner, which is not a reply.\n", flush=True)
    for line in sys.stdin:
        with log.open("a") as file:
            file.write(line)
        reply = replies.get(line.strip(), "=")
        if line.startswith("genmove"):
            answer = answers[min(log.read_text().count("genmove"), len(answers)) - 1]
            if answer == "die":
                sys.exit("out of cheese")
            if answer == "hang":
                hang(log)
            reply = "? not today" if answer == "refuse" else f"= {answer}"
        print(reply, end="\r\n\r\n", flush=True)
        if line.startswith("quit"):
            break


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
