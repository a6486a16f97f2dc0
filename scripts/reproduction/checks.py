"""Each claim, its measurement, and the criterion by which it reproduces."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from . import cases
from .cases import until
from .runs import Case, Runner, Sample, count, exceeds, mean, show


class Result(NamedTuple):
    claim: str
    figure: str
    holds: bool | list[bool]  # on the whole, or for each seed or part of the claim

    @property
    def verdict(self) -> str:
        parts = [self.holds] if isinstance(self.holds, bool) else self.holds
        return "yes" if all(parts) else "partly" if any(parts) else "no"


def chambers(runner: Runner) -> Iterator[Result]:
    def measure(case: Case) -> dict[str, Sample]:
        return runner.measure("chamber_closure", case)

    def closed(chamber: dict[str, Sample]) -> bool:
        return min(chamber["closure"]) >= 0.95

    def stretch(chamber: dict[str, Sample]) -> Sample:
        return [length / width for length, width in zip(chamber["length"], chamber["width"])]

    wind, calm = measure(cases.WIND), measure((*cases.WIND, cases.CALM))
    yield Result("Wind stretches the chamber downwind",
                 f"length over width {show(stretch(wind))}, in a calm {show(stretch(calm))}; "
                 f"its centre lies {show(wind['downwind'], 1)} cells downwind",
                 closed(wind) and exceeds(stretch(wind), stretch(calm))
                 and exceeds(wind["downwind"], calm["downwind"]))

    draft, still = measure(cases.UPDRAFT), measure((*cases.UPDRAFT, cases.CALM))
    yield Result("An updraft makes it taller",
                 f"{show(draft['height'], 1)} cells high, in a calm {show(still['height'], 1)}",
                 closed(draft) and exceeds(draft["height"], still["height"]))

    bent = measure(cases.L_QUEEN)
    yield Result("An L-shaped queen gets a somewhat triangular one",
                 f"triangularity {show(bent['triangularity'])}, around a point "
                 f"{show(still['triangularity'])}",
                 closed(bent) and exceeds(bent["triangularity"], still["triangularity"]))

    for name, case, attract in (("the thesis's rules", cases.THESIS_CHAMBER, 500),
                                ("random walkers", (*cases.UPDRAFT, cases.CALM), 0.3)):
        warmup = runner.warmup(case[0])
        drawn, free = ([step - warmup for step in measure(each)["closed_step"]]
                       for each in (cases.drawn_to_queen(attract, case), case))
        ratio = mean(drawn) / mean(free)
        yield Result(f"Attraction about halves the time to close it (0.4 to 0.6), with {name}",
                     f"{show(drawn, 0)} steps against {show(free, 0)}, a ratio of {ratio:.2f}",
                     [exceeds(free, drawn), 0.4 <= ratio <= 0.6])


def galleries(runner: Runner) -> Iterator[Result]:
    for name in "gallery", "gallery-crossing", "thesis/gallery", "thesis/gallery-crossing":
        gallery = runner.measure("gallery_coverage", (name,))
        passable = [value == 1 for value in gallery["passable"]]
        good = [share >= 0.95 and open_ for share, open_ in zip(gallery["covered"], passable)]
        yield Result(f"`{name}` is covered to 0.95 and stays passable",
                     f"{count(good)}; covered {show(gallery['covered'])}, at least "
                     f"{min(gallery['covered']):.3f}; passable on {count(passable)}", good)


def endurance(runner: Runner) -> Iterator[Result]:
    run = runner.measure("mobility", until(100000, ("gallery-crossing",)))
    stuck, gained = max(run["stuck"]), max(abs(value) for value in run["soil_balance"])
    yield Result("After 100,000 steps at most 1% of the agents are stuck",
                 f"{stuck:.1%} on the worst seed; {show(run['rescues'], 1)} rescues a run",
                 stuck <= 0.01)
    yield Result("Soil is conserved exactly, and nothing floats",
                 f"{gained:g} pellets gained or lost and {max(run['floating']):g} points afloat "
                 "on the worst seed", gained == 0 and max(run["floating"]) == 0)


def trails(runner: Runner) -> Iterator[Result]:
    def measure(case: Case) -> dict[str, Sample]:
        # A run has only a few trails, so these figures vary more than the others.
        return runner.measure("trail_stability", case, times=4)

    base = measure(cases.GAS)
    long = measure(cases.LONG_ANTENNAE)["curvature"]
    yield Result("Longer antennae give smoother trails",
                 f"{show(base['curvature'], 3)} rad a cell at length 2, {show(long, 3)} at 10",
                 exceeds(base["curvature"], long))

    weak, strong = (measure(case)["on_trail"]
                    for case in (cases.WEAK_ATTRACTION, cases.STRONG_ATTRACTION))
    yield Result("More attractivity keeps more agents on them",
                 f"a share of {show(weak, 3)} at 5, {show(base['on_trail'], 3)} at 20, "
                 f"{show(strong, 3)} at 60",
                 exceeds(strong, base["on_trail"]) and exceeds(base["on_trail"], weak))

    slow, fast = (measure(case)["trails"] for case in (cases.SLOW_DECAY, cases.FAST_DECAY))
    yield Result("More decay leaves fewer trails",
                 f"{show(slow, 1)} at 0.0003, {show(base['trails'], 1)} at 0.001, "
                 f"{show(fast, 1)} at 0.003", exceeds(slow, fast))

    none, blurred = measure(cases.NO_DIFFUSION), measure(cases.FAST_DIFFUSION)
    yield Result("Diffusion leaves fewer trails than none",
                 f"{show(none['trails'], 1)} at 0, {show(base['trails'], 1)} at 0.005",
                 exceeds(none["trails"], base["trails"]))
    yield Result("Still more diffusion leaves fewer yet",
                 f"{show(blurred['trails'], 1)} at 0.015, holding {show(blurred['on_trail'])} of "
                 "the agents", exceeds(base["trails"], blurred["trails"]))

    for trail, case in ("thin, young trails", cases.THIN), ("Table 4's trails", cases.GAS):
        smooth, coarse = measure(case)["axis_bias"], measure((*case, *cases.NEAREST))["axis_bias"]
        yield Result(f"Interpolation removes the axis bias (to below 0.1) of {trail}",
                     f"{show(coarse)} without it, {show(smooth)} with it",
                     exceeds(coarse, smooth) and abs(mean(smooth)) < 0.1)


def drift(runner: Runner) -> Iterator[Result]:
    def correlation(case: Case, since: int = cases.EARLY) -> Sample:
        case = until(cases.LATE, (*case, f"fitness.trail_stability.early_step={since}"))
        return runner.measure("trail_stability", case)["correlation"]

    gas = correlation(cases.GAS)
    held, loose = (correlation(case, cases.SETTLED) for case in (cases.GAS, cases.REFLECTED))
    moved = [value < 0.8 for value in gas]
    yield Result("The thesis's trails drift (correlation below 0.8)",
                 f"{count(moved)}; correlation {show(gas)}; from step {cases.SETTLED:,} on it is "
                 f"{show(held)}, and {show(loose)} with reflecting edges", moved)
    liquid = correlation(("trails",))
    stayed = [value >= 0.8 for value in liquid]
    yield Result("Those of `trails` stay", f"{count(stayed)}; correlation {show(liquid)}",
                 stayed)


def dynamic(runner: Runner) -> Iterator[Result]:
    one = ("thesis/gallery-dynamic",)
    covered = runner.measure("gallery_coverage", one, times=4)["covered"]
    building, walking = (runner.measure("trail_stability", case, times=4)["on_trail"]
                         for case in (one, (*one, "caste.builders.pickup_chance=0")))
    yield Result("One caste blocks its trails and covers none (below 0.1)",
                 f"covered {show(covered)}; {show(building)} of the agents are on a trail, and "
                 f"{show(walking)} if they do not build",
                 mean(covered) < 0.1 and exceeds(walking, building))

    two = runner.measure("gallery_coverage", ("gallery-dynamic",))
    good = [share >= 0.8 and length >= 40 and passable == 1
            for share, length, passable in zip(two["covered"], two["length"], two["passable"])]
    yield Result("`gallery-dynamic` covers 0.8 of a passable trail of 40 cells or more",
                 f"{count(good)}; covered {show(two['covered'])} of {show(two['length'], 0)} cells",
                 good)


def pillars(runner: Runner) -> Iterator[Result]:
    early, late = (runner.measure("pillar_spacing", case)
                   for case in (until(2000, ("thesis/pillars",)), ("thesis/pillars",)))
    yield Result("The thesis's pillars merge",
                 f"{show(early['pillars'], 1)} pillars and {show(early['walls'], 1)} wider masses "
                 f"at step 2,000; {show(late['pillars'], 1)} and {show(late['walls'], 1)} at the "
                 f"end, when pillars hold {show(late['in_pillars'])} of the raised soil",
                 exceeds(early["in_pillars"], late["in_pillars"])
                 and exceeds(late["walls"], late["pillars"]))

    ours = runner.measure("pillar_spacing", ("pillars",))
    enough = [number >= 7 for number in ours["pillars"]]
    yield Result("`pillars` gives at least 7 separate pillars",
                 f"{count(enough)}; {show(ours['pillars'], 1)} pillars, which hold "
                 f"{show(ours['in_pillars'])} of the raised soil", enough)


def mounds(runner: Runner) -> Iterator[Result]:
    for name in "thesis/mound", "mound":
        mound = runner.measure("chamber_closure", (name,))
        entered = [used >= 1 and roof >= 0.85
                   for used, roof in zip(mound["entrances_used"], mound["roof"])]
        yield Result(f"`{name}` has an entrance in use and 0.85 of its roof",
                     f"{count(entered)}; {show(mound['entrances_used'], 1)} entrances in use, "
                     f"roof {show(mound['roof'])}", entered)
    shut = runner.measure("chamber_closure", cases.BUILDING_ON_TRAILS)
    sealed = [number == 0 and closure >= 0.95
              for number, closure in zip(shut["entrances"], shut["closure"])]
    yield Result("If its workers build on trails too, `thesis/mound` closes with no entrance",
                 count(sealed), sealed)


def cleaners(runner: Runner) -> Iterator[Result]:
    limit = 5000
    for name in "thesis/cleaners", "cleaners", "cleaners-rough":
        repelled, random = (runner.measure("floor_coverage", until(limit, case))["goal_step"]
                            for case in ((name,), (name, cases.RANDOM_CLEANERS)))
        never = [math.isnan(step) for step in random]
        # To count those as done at the limit can only favour the random robots.
        random = [limit if late else step for step, late in zip(random, never)]
        theirs = f"over {limit:,} on {count(never)}" if any(never) else show(random, 0)
        yield Result(f"In `{name}`, repelled robots cover 0.9 of the floor sooner",
                     f"{show(repelled, 0)} steps against {theirs}", exceeds(random, repelled))


def excavation(runner: Runner) -> Iterator[Result]:
    crowds, lone = (runner.measure("excavation", case)
                    for case in (("excavation",), cases.LONE_DIGGERS))
    yield Result("Company concentrates digging in a few sites (1 to 8)",
                 f"{show(crowds['sites'], 1)} sites give {show(crowds['in_sites'])} of "
                 f"{mean(crowds['dug']):.0f} pellets; among workers who ignore company, "
                 f"{show(lone['sites'], 1)} give {show(lone['in_sites'])} of "
                 f"{mean(lone['dug']):.0f}",
                 1 <= mean(crowds["sites"]) <= 8 and exceeds(crowds["in_sites"], lone["in_sites"]))


TOPICS: dict[str, Callable[[Runner], Iterator[Result]]] = {
    topic.__name__: topic for topic in (chambers, galleries, endurance, trails, drift, dynamic,
                                        pillars, mounds, cleaners, excavation)}
