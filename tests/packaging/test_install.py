"""The installed program, library and headers, with the example plug-ins and program."""

import os
import shutil
import subprocess

import pytest


def shell(command, folder, **env):
    done = subprocess.run(["bash", "-ec", command], cwd=folder, env={**os.environ, **env},
                          capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def make(root, arguments):
    """`-o all` keeps it from building again while other tests use the build."""
    return shell(f"make -s -o all LDCONFIG=true {arguments}", root)


@pytest.fixture(scope="module")
def installed(module_termitune, root):
    """The installed program, in a folder with the examples built as their comments say."""
    program, prefix = module_termitune, module_termitune.folder / "prefix"
    make(root, f"install PREFIX={prefix}")
    program.binary = prefix / "bin/termitune"
    program.prefix = prefix
    program.shell = lambda command: shell(
        command, program.folder, PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig",
        PATH=f"{prefix}/bin:{os.environ['PATH']}")
    shutil.copytree(prefix / "share/termitune/examples", program.folder, dirs_exist_ok=True)
    program.shell(r"sed -n 's/^ \*  *\(cc .*\)/\1/p' khuong.c tallness.c | bash -e")
    return program


SMALL = ["--set=world.size=20 20 16", "--set=caste.ants.count=30", "--set=world.steps=200"]


def test_plugins_build_and_are_listed_like_the_rest(installed):
    [row] = installed("run", "ants.ini", *SMALL).rows
    assert float(row["tallness.built"]) > 0
    assert float(row["fitness"]) == pytest.approx(float(row["tallness.top"]) / 24)
    [idle] = installed("run", "ants.ini", *SMALL, "--set=caste.ants.pickup_rate=0").rows
    assert float(idle["fitness"]) == 0
    assert "khuong," in installed("list", "strategies", "ants.ini").stdout
    assert "tallness," in installed("list", "scores", "ants.ini").stdout
    assert "caste.ants.drop_gain,real,0.11," in installed("list", "parameters", "ants.ini").stdout


def test_plugins_are_searched_under_mpi_and_stored_with_the_results(installed):
    search = ["evolve", "ants.ini", *SMALL, "--budget=40", "--set=optimizer.validation=3"]
    installed(*search, "--out", "alone", "--no-report")
    installed(*search, "--out", "ranks", ranks=2)
    folder = installed.folder
    journal = (folder / "alone/evaluations.csv").read_text()
    assert journal == (folder / "ranks/evaluations.csv").read_text()
    assert "caste.ants.drop_gain" in journal and "tallness.top" in journal
    assert "drop_gain" in (folder / "ranks/report.html").read_text()
    assert "file = inputs/" in (folder / "ranks/best.ini").read_text()
    assert installed("run", "ranks/best.ini").rows


@pytest.mark.parametrize("source, words", [
    ("const tt_plugin tt_plugin_record = {99};", "built for version 99"),
    ("int unrelated;", "it is no plug-in"),
    ("static const tt_score s = {.size = 4096}; TT_PLUGIN(.score = &s);", "newer termitune"),
    ('static const tt_score s = {TT_SCORE("a", "")}; TT_PLUGIN(.score = &s);', "and finish"),
])
def test_a_wrong_plugin_is_refused(installed, source, words):
    (installed.folder / "wrong.c").write_text("#include <termitune.h>\n" + source)
    installed.shell("cc -shared -fPIC wrong.c -o wrong.so $(pkg-config --cflags termitune)")
    refused = installed("check", "ants.ini", "--set=plugin.height.file=wrong.so", status=2)
    assert words in refused.stderr and "wrong.so" in refused.stderr


def test_a_name_may_be_taken_once(installed):
    refused = installed("check", "ants.ini", "--set=plugin.again.file=khuong.so", status=2)
    assert "'khuong' already" in refused.stderr


def test_the_example_program_searches_as_the_program_does(installed):
    sets = ["optimizer.budget=30", "optimizer.validation=2", "world.steps=400"]
    command = installed.shell(r"sed -n 's/^ \*  *\(cc .*\)/\1/p' tune.c").strip()
    summary = installed.shell(" ".join([command, *sets]))
    own = installed("evolve", "royal-chamber", "--out=own", "--no-report",
                    *(f"--set={text}" for text in sets))
    assert summary.splitlines()[0] in own.stderr
    assert (installed.folder / "tuned/report.html").exists()
    assert ((installed.folder / "tuned/evaluations.csv").read_text()
            == (installed.folder / "own/evaluations.csv").read_text())


def test_the_man_page_is_sound_and_has_every_option(installed):
    page = installed.shell("man --warnings -l prefix/share/man/man1/termitune.1 2>&1")
    assert "--picture-every" in page and "warning:" not in page


@pytest.mark.parametrize("typed, offered", [
    ("ch", "check"),
    ("run --thr", "--threads"),
    ("run royal-c", "royal-chamber"),
    ("run ant", "ants.ini"),
    ("list al", "algorithms"),
    ("run royal-chamber --set caste.builders.cou", "caste.builders.count="),
])
def test_completion(installed, typed, offered):
    words = ["termitune", *typed.split()]
    assert offered in installed.shell(
        f"set +e; . prefix/share/bash-completion/completions/termitune; "
        f"COMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}; "
        f"_termitune termitune {words[-1]} {words[-2]}; echo ${{COMPREPLY[@]}}").split()


def test_uninstall_removes_only_what_install_put_there(root, tmp_path):
    place = f"DESTDIR='{tmp_path}/a b' PREFIX=/usr"
    make(root, f"install {place}")
    assert "prefix=/usr\n" in (tmp_path / "a b/usr/lib/pkgconfig/termitune.pc").read_text()
    mine = tmp_path / "a b/usr/share/termitune/experiments/mine.ini"
    mine.write_text("[world]")
    make(root, f"uninstall {place}")
    assert [path for path in tmp_path.rglob("*") if path.is_symlink() or path.is_file()] == [mine]


def test_the_tarball_holds_all_that_the_build_needs(root, tmp_path):
    make(root, f"dist BUILD={tmp_path}")
    plan = shell("tar -xzf termitune-*.tar.gz && cd termitune-*/ && make -n install", tmp_path)
    assert "app/main.c" in plan and "experiments/royal-chamber.ini" in plan


def test_a_build_without_libraries_names_them(root, tmp_path):
    done = subprocess.run(["make", f"BUILD={tmp_path}", "MPICC=false"], cwd=root,
                          capture_output=True, text=True)
    assert done.returncode != 0 and ": libopenmpi-dev\n" in done.stderr
