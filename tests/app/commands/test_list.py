"""The command list, and the program's own help."""

import re


def names(termitune, *arguments):
    rows = termitune("list", *arguments).rows
    assert all(row["help"] for row in rows)
    return [next(iter(row.values())) for row in rows]


def test_it_lists_each_kind(termitune, root):
    folder = root / "experiments"
    assert set(names(termitune, "experiments")) == {
        str(path.relative_to(folder).with_suffix("")) for path in folder.rglob("*.ini")}
    assert "builder" in names(termitune, "strategies")
    assert "chamber_closure" in names(termitune, "scores")
    assert names(termitune, "algorithms")[0] == "ga"
    assert {"world.size", "caste.NAME.PHEROMONE.deposit_low", "optimizer.budget"} <= set(
        names(termitune, "parameters"))
    assert "caste.builders.queen.deposit_low" in names(termitune, "parameters", "royal-chamber")
    assert "one of" in termitune("list", "everything", status=2).stderr


def test_the_reference_page_is_current(termitune, root):
    page = termitune("list", "parameters", "--format", "markdown").stdout
    assert (root / "docs/parameters.md").read_text() == page, "run `make reference`"


def test_every_command_has_help_with_examples(termitune):
    commands = re.findall(r"(?m)^  ([a-z]+) +[A-Z]", termitune("--help").stdout)
    assert {"run", "score", "check", "list", "calibrate"} <= set(commands)
    for command in commands:
        text, examples = termitune(command, "--help").stdout.split("\nExamples:\n")
        assert text.startswith(f"Usage: termitune {command} [OPTION...]")
        assert not re.search(r"(?m)^ {2,6}-\S.{22,}\S   \S", text), "an option is too wide"
        assert f"termitune {command} " in examples
        assert all(re.match("  (mpirun )?termitune ", line) for line in examples.splitlines())
    assert "Usage" in termitune(status=2).stderr
    assert "'check'" in termitune("chek", status=2).stderr


def test_the_version_names_the_kernels(termitune, tiny):
    assert "scalar" in termitune("--version", env={"TERMITUNE_KERNELS": "scalar"}).stdout
    refused = termitune("run", tiny, env={"TERMITUNE_KERNELS": "sse"}, status=2)
    assert "TERMITUNE_KERNELS" in refused.stderr
