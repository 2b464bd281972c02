"""The manual's commands run as they stand, and its links lead somewhere."""

import os
import re
import shlex
from pathlib import Path

import pytest

from reportgen.cli import main

ROOT = Path(__file__).parents[2]
PAGES = [*ROOT.glob("README*.md"), *ROOT.glob("docs/*.md")]
BLOCK_AND_QUOTE = re.compile(r"```sh\n(.*?)```\n(?:\n> ([^\n]*))?", re.DOTALL)


@pytest.mark.parametrize("page", ["guide.md", "guide.ko.md"])
def test_the_guides_commands_print_what_it_quotes(page, capsys):
    """A line that ends in a comment with a number exits with that status."""
    blocks = BLOCK_AND_QUOTE.findall((ROOT / "docs" / page).read_text("utf-8"))
    assert len(blocks) > 10
    for commands, quoted in blocks:
        for line in commands.splitlines():
            program, *arguments = shlex.split(line, comments=True)
            if program == "cd":
                os.chdir(*arguments)
            else:
                assert main(arguments) == int("".join(re.findall(r"#.* (\d)$", line)) or 0), line
        assert quoted in " ".join(capsys.readouterr().err.split())


def test_each_kind_of_file_is_read_by_its_command(capsys):
    main(["examples", "."])
    blocks = BLOCK_AND_QUOTE.findall((ROOT / "docs/files.md").read_text("utf-8"))
    assert len(blocks) == 9
    for command, _ in blocks:
        assert main(["metrics", *shlex.split(command)[2:]]) == 0
        assert capsys.readouterr().out.splitlines()[1].startswith("birch,")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text("utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
