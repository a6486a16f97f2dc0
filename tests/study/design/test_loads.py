"""Strength as a limit of a design, and the words for a target that cannot stand."""

import csv

WORLD = ("[world]\nsize = 36 14 24\nground = 5\nsteps = 200\n"
         "[limit.stands]\nof = strength\nat_least = 1\n")
POST = "[target.{0}]\nat = {1} 6.5 ground+4\nsize = 6 6 8\n"
ARM = "[target.arm]\nat = 15.5 6.5 ground+7\nsize = 10 2 2\n"  # 3 * 10^2 / 2 = 150 at its root


def goal(tmp_path, *sections):
    path = tmp_path / "goal.ini"
    path.write_text(WORLD + "".join(sections))
    return path


def test_the_part_that_cannot_stand_is_named(termitune, tmp_path):
    path, out = goal(tmp_path, POST.format("post", 7.5), ARM), tmp_path / "out"
    said = termitune("design", path, "--budget", 30, "--beacons", 2, "--out", out,
                     "--set", "soil.tensile_strength=120", "--set", "optimizer.validation=2").stderr
    part = " to 20, y 6 to 7 and z 11 to 12 would fall"
    assert "the target cannot stand: at 10 " in said and part in said
    assert part in (out / "report.html").read_text()
    with open(out / "validation.csv", newline="") as file:
        assert all(row["strength.tension"] for row in csv.DictReader(file))


def warning_of_check(termitune, path, strength):
    return termitune("check", path, "--set", f"soil.tensile_strength={strength}").stderr


def test_a_prop_or_stronger_soil_ends_the_warning(termitune, tmp_path):
    path = goal(tmp_path, POST.format("post", 7.5), ARM)
    assert "cannot stand" in warning_of_check(termitune, path, 120)
    assert "stand" not in warning_of_check(termitune, path, 170)
    path = goal(tmp_path, POST.format("post", 7.5), ARM, POST.format("prop", 23.5))
    assert "stand" not in warning_of_check(termitune, path, 120)


def test_a_span_may_stand_only_once_it_is_whole(termitune, tmp_path):
    beam = "[target.beam]\nat = 18.5 6.5 ground+7\nsize = 16 2 2\n"
    path = goal(tmp_path, POST.format("post", 7.5), beam, POST.format("prop", 29.5))
    said = warning_of_check(termitune, path, 65)
    assert "the finished target stands, but if it grows evenly" in said
