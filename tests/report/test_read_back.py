"""Every figure of a tuning, a sweep and a comparison report, against the folder's CSV files."""

import itertools
import statistics

import numpy as np
import pytest
from scipy import stats

from tests.report.read_back import (HEAT, Page, cells, each_case, estimate, marked, mean_of,
                                    plotted, values_of)
from tests.support.reporting import table


def check_answer(page, case, validation, random):
    fitness = values_of(validation)
    mean, low, high = estimate(fitness)
    page.has("fitness of #", mean)
    page.has("on # seeds that the search never saw (95% interval # to #)", len(fitness), low, high)
    if len(fitness) < len(validation):
        page.has("failed on # more", len(validation) - len(fitness))
    page.has("Of # such sets", len(random))
    sound = values_of(filter(case.is_sound, random))
    if len(sound) < len(random):
        page.has(*case.flaws([row] for row in random))
    if 0 < len(sound) < len(random):
        page.has("Of the other #", len(sound))
    if sound:
        page.has("the best reaches #, and they reach # on average, so the search gained #",
                 max(sound, key=lambda value: case.sign * value), statistics.mean(sound),
                 case.sign * (mean - statistics.mean(sound)))
    if case.limited:
        page.has("kept in # of the # runs on unseen seeds. Their mean is #, which keeps it",
                 sum(map(case.is_sound, validation)), len(validation), mean_of(validation, "heat"))


def check_safe_ranges(page, case, best, mean, probes):
    worst = mean * (1 - case.sign / 10)
    page.has(f"at or {'above' if case.sign > 0 else 'below'} # (it worsens by #%)", worst, 10)
    seeds, = page.take("as it is printed, on # seed")
    for key in "xy":
        if "all searched" in page.text.split(f"|{key}|")[1].splitlines()[0]:
            value, *ends = page.take(f"|{key}|#|all searched|# to #")
        else:
            value, *ends = page.take(f"|{key}|#|# to #|0 to 1")
        assert value == float(best[key]) and ends[0] <= value <= ends[1]
        for end in (float(end) for end in ends if float(end) != float(value)):
            runs = [row for row in probes if float(row[key]) == end]
            assert len(runs) >= seeds and case.is_sound(*runs)
            assert case.sign * mean_of(runs) >= case.sign * worst - 0.02  # the seed's own luck


@each_case
def test_a_tuning_report(termitune, tmp_path, case):
    termitune("evolve", case.write(tmp_path), "--budget", 150, "--out", "out")
    folder = tmp_path / "out"
    page = Page(folder)
    search, validation, probes, best = (
        table(folder / f"{name}.csv") for name in ("evaluations", "validation", "probes", "best"))
    random = [row for row in probes if row["phase"] == "random"]
    check_answer(page, case, validation, random)
    check_safe_ranges(page, case, best[0], mean_of(validation), probes)
    generations = [[row] for row in search if row["phase"] == "search"]
    words, *counts = case.flaws(generations)
    if counts:
        page.has(f"Of the generations' # sets, {words}", len(generations), *counts)
    for name in ("fitness", "yield", "heat") if case.limited else ():
        values = values_of(validation, name)
        page.has(f"|{name}|{cells(estimate(values))}|#|#", *estimate(values), min(values),
                 max(values))
    page.has("search seed #", 1)
    page.has("Search|# evaluations", len(search))
    page.has("|# for the validation and # for this report", len(validation), len(probes))
    page.has_cost(search + validation + probes)
    page.has_no_other_figure()

    assert [x for x, _ in plotted(folder, "validation")] == values_of(
        filter(case.is_sound, validation + random))
    assert marked(folder, "validation", "breaches") == values_of(
        row for row in random if not case.is_sound(row))
    assert plotted(folder, "convergence")[0][1] == pytest.approx(statistics.median(values_of(
        row for row, in generations if row["generation"] == "0" and case.is_sound(row))))


@each_case
def test_a_sweep_report(termitune, tmp_path, case):
    termitune("sweep", case.write(tmp_path), "--grid", "x=0.1,0.35,0.9", "--grid", "y=0.2,0.45,0.8",
              "--seeds", "1-4", "--out", "out")
    folder = tmp_path / "out"
    page, runs = Page(folder), table(folder / "evaluations.csv")
    sets = [runs[first:first + 4] for first in range(0, len(runs), 4)]
    ranked = sorted(filter(values_of, sets), key=case.standing)
    sound = [rows for rows in ranked if case.is_sound(*rows)]
    mean, low, high = estimate(values_of(ranked[0]))
    page.has("best of # parameter sets has a fitness of # (the mean of # seeds; 95% interval # to "
             "#) at x = 0.35, y = 0.45", len(sets), mean, len(values_of(ranked[0])), low, high)
    if len(values_of(runs)) < len(runs):
        page.has("failed on # of its # seeds", 1, 4)
        page.has("leave out failed runs: # of #", len(runs) - len(values_of(runs)), len(runs))
    if sound:
        page.has("middle set has # and the worst #", mean_of(sound[len(sound) // 2]),
                 mean_of(sound[-1]))
    if len(sound) < len(sets):
        words, *counts = case.flaws(sets)
        page.has(f"Of the # sets, {words}", len(sets), *counts)
    if 0 < len(sound) < len(sets):
        page.has("Of the # without a flaw", len(sound))
    for rows in ranked:
        x, failed = float(rows[0]["x"]), 4 - len(values_of(rows))
        page.has("|#|#|#|#|# to #" + "|#" * case.limited + "|failed in # of 4 runs" * bool(failed)
                 + "|breaks a limit" * (case.limited and x > HEAT),
                 sets.index(rows), x, float(rows[0]["y"]), *estimate(values_of(rows)),
                 *[x] * case.limited, *filter(None, [failed]))
    page.has_cost(runs)
    page.has_no_other_figure()

    for x, y, *_ in plotted(folder, "effect-x", 1):
        assert y == pytest.approx(mean_of([row for row in runs if float(row["x"]) == x]))
    assert [y for _, y in plotted(folder, "effect-x")] == pytest.approx(
        [mean_of(rows) for rows in sets if rows in sound])
    assert sum(len(marked(folder, "effect-x", kind))
               for kind in ("breaches", "failures", "without_fitness")) == len(sets) - len(sound)


def welch(a, b):
    difference, parts = np.mean(a) - np.mean(b), [stats.sem(a) ** 2, stats.sem(b) ** 2]
    if sum(parts) == 0:
        return [difference]
    freedom = sum(parts) ** 2 / (parts[0] ** 2 / (len(a) - 1) + parts[1] ** 2 / (len(b) - 1))
    half = stats.t.ppf(0.975, freedom) * sum(parts) ** 0.5
    return [difference, difference - half, difference + half]


def p_and_effect(a, b):
    leads = [abs(2 * sum(half) - sum(a + b)) for half in itertools.combinations(a + b, len(a))]
    return (np.mean([lead >= leads[0] - 1e-9 for lead in leads]),
            np.mean([np.sign(first - second) for first in a for second in b]))


def check_pair(page, case, values, standings=()):
    """The next row of a difference. Searches that differ in their flaws are tested by rank."""
    difference = welch(*values)
    every = [standing for arm in standings for standing in arm]
    if len({standing[:2] for standing in every}) > 1:
        values = [[case.sign * sum((own < other) - (own > other) for other in every)
                   for own in arm] for arm in standings]
    page.has(f"|a less b|{cells(difference)}|#|#", *difference, *p_and_effect(*values))


def check_fitness(page, case, validations, verdict):
    means = [[mean_of(rows) for rows in arm] for arm in validations]
    p_value = float(verdict["p_value"])
    assert verdict["verdict"] == "a is better" and "a is better than b" in page.text
    page.has("a fitness of # against #. The difference is # (95% interval # to #",
             *map(np.mean, means), *welch(*means))
    page.has("p = #", p_value)
    if case.limited:
        page.has("# of the recommendations of a fail or break a limit, and # of b", 0, 4)
        page.has("|a|cool (heat at most #)|# of #", HEAT, 4, 4)
        page.has("|b|cool (heat at most #)|# of #", HEAT, 0, 4)
    for label, arm, values in zip("ab", validations, means):
        flawed = sum(not case.is_sound(*rows) for rows in arm)
        page.has(f"|{label}|4{' # flawed' * bool(flawed)}|#|# to #|#|#", *filter(None, [flawed]),
                 *estimate(values), min(values), max(values))
        if failed := sum(row["status"] != "ok" for rows in arm for row in rows):
            page.has(f"of {label} failed in # of their # runs", failed, 20)
    check_pair(page, case, means, [[case.standing(rows) for rows in arm] for arm in validations])


def check_speed(page, case, searches, journals, target):
    def reaches(row):
        return case.is_sound(row) and case.sign * float(row["fitness"]) >= case.sign * target

    page.has("target is a fitness of #, #% of the way", target, 80)
    for label, arm, runs in zip("ab", searches, journals):
        firsts = [next((i + 1 for i, row in enumerate(rows) if reaches(row)), np.inf)
                  for rows in runs]
        assert firsts == [float(row["evaluations_to_first_run"] or "inf") for row in arm]
        pattern, expected = f"|{label}", []
        for spent in [float(row["evaluations_to_target"] or "inf") for row in arm], firsts:
            known = np.isfinite(np.median(spent))
            pattern += "|# of 4|#" if known else "|# of 4|–"
            expected += [np.isfinite(spent).sum()] + [np.median(spent)] * int(known)
        page.has(pattern, *expected)
    check_pair(page, case, [[float(row["evaluations_to_target"] or 60) for row in arm]
                            for arm in searches])
    return reaches


def check_robustness(page, case, tests, reaches, target):
    def runs_of(test):
        return [[[row for row in tests if (row["experiment"], row["repeat"], row["test"])
                  == (label, repeat, test)] for repeat in "1234"] for label in "ab"]

    page.has("run on # unseen seeds", 2)
    page.has("reaches the target of #", target)
    shares = [[np.mean(list(map(reaches, rows))) for rows in arm] for arm in runs_of("random")]
    for label, arm in zip("ab", shares):
        working = round(10 * sum(arm))
        page.has(f"|{label}|# of 40|#|# to #", working, working / 40,
                 *stats.binomtest(working, 40).proportion_ci(method="wilson"))
    check_pair(page, case, shares)
    perturbed, standings = runs_of("perturbed"), []
    for label, arm in zip("ab", perturbed):
        sound = [list(filter(case.is_sound, rows)) for rows in arm]
        standings.append([(12 - len(rows), *case.standing(rows)[1:]) for rows in sound])
        if flawed := 48 - sum(map(len, sound)):
            page.has(f"Of these 48 runs of {label}, # failed", flawed)
    page.has("from # to #%", 1, 50)
    check_pair(page, case, [[mean_of(rows) for rows in arm] for arm in perturbed], standings)


@each_case
def test_a_comparison_report(termitune, tmp_path, case):
    first = (tmp_path / case.write(tmp_path)).read_text()
    (tmp_path / "b.ini").write_text(first.replace("x = real 0 1", "x = real 0.7 1"))
    termitune("compare", "a.ini", "b.ini", "--repeats", 4, "--budget", 60, "--robustness", 2,
              "--out", "out")
    folder = tmp_path / "out"
    page = Page(folder)
    validations, journals = (
        [[table(folder / f"searches/{label}/{repeat}/{name}.csv") for repeat in "1234"]
         for label in "ab"] for name in ("validation", "evaluations"))
    searches, tests = table(folder / "searches.csv"), table(folder / "robustness.csv")
    target = float(searches[0]["target"])
    check_fitness(page, case, validations, table(folder / "comparison.csv")[0])
    page.has("gets # independent searches with a budget of # evaluations", 4, 60)
    page.has("on the same # seeds", 5)
    reaches = check_speed(page, case, [searches[:4], searches[4:]], journals, target)
    check_robustness(page, case, tests, reaches, target)
    page.has("|x|searched: real 0 1|searched: real 0.7 1")
    page.has_cost([row for arm in validations + journals for rows in arm for row in rows] + tests)
    page.has_no_other_figure()

    assert [x for x, *_ in plotted(folder, "fitness", 1)] == pytest.approx(
        [np.mean([mean_of(rows) for rows in arm]) for arm in validations])
    assert len(marked(folder, "fitness", "breaches")) == 4 * case.limited
