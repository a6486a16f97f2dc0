"""The command check, and experiment files as people save them."""

import re

import pytest

FORMS = {
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "indented": lambda text: re.sub(r"(?m)^(?=\w)", "    ", text),
    "comments": lambda text: text.replace("\n", "  # note ; more\n").replace("# note", "; a", 5),
    "long comment": lambda text: "# " + "steps = 1 " * 3000 + "\n" + text,
    "capitals": str.upper,
    "quotes": lambda text: re.sub(r"= (.*)", r'= "\1"', text),
    "commas": lambda text: text.replace("24 24 16", "24, 24, 16").replace("12 12 5", "12,12,5"),
    "times": lambda text: text.replace("24 24 16", "24x24x16"),
    "no final newline": str.strip,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_saved_form_is_the_clean_file(termitune, tiny, tmp_path, form):
    saved = tmp_path / "mes expériences" / "a b.ini"
    saved.parent.mkdir()
    saved.write_bytes(FORMS[form](tiny.read_text()).encode())
    result = termitune("check", saved, "--trial", 0, env={"LC_ALL": "de_DE.UTF-8"})
    assert result.stdout == termitune("check", tiny, "--trial", 0).stdout


@pytest.mark.parametrize("old, new, words", [
    ("at = 12 12 5", "at = 12 12 5,5", ["tiny.ini:11:", "decimal"]),
    ("diffusion = 0.1", "diffusion = 0,1", ["tiny.ini:7:", "decimal"]),
    ("ground = 4", "ground = 4\nground = 5", ["tiny.ini:4:", "twice", "tiny.ini:3"]),
    ("strategy = builder", "strategy = bulder", ["tiny.ini:15:", "builder"]),
    ("chamber_closure", "chamber_closur", ["tiny.ini:18:", "chamber_closure"]),
    ("24 24 16", "2048 2048 2048", ["tiny.ini:2:", "world.size"]),
    ("count = 20", "count = 1000001", ["tiny.ini:14:", "limits"]),
    ("[search]", "[scenario.a]\nworld.stepz = 1\n[search]", ["tiny.ini:21:", "world.steps"]),
])
def test_a_refusal_names_line_and_cause(termitune, tiny, old, new, words):
    tiny.write_text(tiny.read_text().replace(old, new))
    result = termitune("check", tiny, status=2)
    assert result.stdout == "" and all(word in result.stderr for word in words)


def test_too_many_genes_are_refused(termitune, tmp_path):
    genes = "".join(f"x{i} = real 0 1\n" for i in range(1001))
    (tmp_path / "a.ini").write_text("[objective]\ncommand = true\n[search]\n" + genes)
    assert "a.ini:1004: more than 1000 genes" in termitune("check", "a.ini", status=2).stderr


def test_its_output_is_the_same_experiment_with_plain_heights(termitune, tiny, tmp_path):
    height = ["--set", "source.queen.at.z=ground+1.5"]
    full = termitune("check", tiny, *height).stdout
    assert "at = 12 12 5\n" in full and "\npermeability = " in full
    (tmp_path / "full.ini").write_text(full)
    assert termitune("check", "full.ini").stdout == full
    assert termitune("run", "full.ini").stdout == termitune("run", tiny, *height).stdout


def test_it_estimates_the_cost_and_finds_no_fault_in_a_good_file(termitune, tiny):
    messages = termitune("check", tiny).stderr
    assert "MB of memory" in messages and "a search of 2 genes" in messages
    assert "warning" not in messages


@pytest.mark.parametrize("sets, words", [
    (["caste.builders.queen.deposit_low=900", "caste.builders.queen.deposit_high=999"],
     "'queen' never reaches 900"),
    (["source.queen.rate=0"], "nothing emitted"),
    (["world.warmup=60"], "the run ends at step 60"),
    (["fitness.chamber_closure=0", "search.*=none"], "fitness is always 0"),
])
def test_it_warns_of_settings_that_cannot_work(termitune, tiny, sets, words):
    assert words in termitune("check", tiny, *(f"--set={line}" for line in sets)).stderr


def test_a_shipped_name_works_beside_a_folder_of_that_name(termitune, tmp_path):
    (tmp_path / "royal-chamber").mkdir()
    assert "[source.queen]" in termitune("check", "royal-chamber", "--trial", 0).stdout
    assert "'royal-chamber'" in termitune("check", "royal_chamber", status=2).stderr
