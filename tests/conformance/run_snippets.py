"""Runs a page's snippets of one language as one program, in the current folder.

Usage: run_snippets.py PAGE LANGUAGE FILE COMMAND...
It writes FILE, and the command must then print just what the snippets' "Prints:" comments promise.
"""

import re
import subprocess
import sys
from pathlib import Path


def main(page: str, language: str, file: str, *command: str) -> None:
    program = "\n".join(re.findall(rf"\n```{language}\n(.*?)```", Path(page).read_text(encoding="utf-8"), re.DOTALL))
    Path(file).write_text(program, encoding="utf-8")
    promised = re.findall(r"Prints: (.*)", program)
    printed = subprocess.run([*command, file], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    if not promised or printed != promised:
        sys.exit("\n".join([f"{page} promises", *promised, "but its code printed", *printed]))


if __name__ == "__main__":
    main(*sys.argv[1:])
