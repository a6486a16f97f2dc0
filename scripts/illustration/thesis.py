"""A sheet of labelled panels for each topic of docs/thesis.md. All show the checks' first seed."""

from reproduction import cases
from reproduction.cases import until
from reproduction.runs import FIRST_SEED, Case

from .drawing import Panel

WHOLE, CUT = "view=whole", "view=cut"

PANELS: dict[str, list[tuple[str, Case, str]]] = {
    "chambers": [
        ("calm", (*cases.UPDRAFT, cases.CALM), CUT),
        ("wind", cases.WIND, CUT),
        ("updraft", cases.UPDRAFT, CUT),
        ("L-shaped queen", cases.L_QUEEN, WHOLE),
        ("no attraction, step 3,500", until(3500, cases.THESIS_CHAMBER), CUT),
        ("attraction, step 3,500",
         until(3500, cases.drawn_to_queen(500, cases.THESIS_CHAMBER)), CUT)],
    "galleries": [
        ("gallery", ("gallery",), WHOLE),
        ("gallery-crossing", ("gallery-crossing",), WHOLE),
        ("gallery-crossing, cut", ("gallery-crossing",), CUT),
        ("thesis/gallery", ("thesis/gallery",), WHOLE),
        ("thesis/gallery-crossing", ("thesis/gallery-crossing",), WHOLE),
        ("thesis/gallery-crossing, cut", ("thesis/gallery-crossing",), CUT)],
    "endurance": [
        ("step 100,000", until(100000, ("gallery-crossing",)), WHOLE),
        ("cut", until(100000, ("gallery-crossing",)), CUT)],
    "trails": [
        ("Table 4", cases.GAS, WHOLE),
        ("antennae 10", cases.LONG_ANTENNAE, WHOLE),
        ("attractivity 5", cases.WEAK_ATTRACTION, WHOLE),
        ("decay 0.0003", cases.SLOW_DECAY, WHOLE),
        ("decay 0.003", cases.FAST_DECAY, WHOLE),
        ("diffusion 0", cases.NO_DIFFUSION, WHOLE),
        ("diffusion 0.015", cases.FAST_DIFFUSION, WHOLE),
        ("thin, interpolated", cases.THIN, WHOLE),
        ("thin, not interpolated", (*cases.THIN, *cases.NEAREST), WHOLE)],
    "drift": [(f"{name}, step {step:,}", until(step, case), WHOLE)
              for name, case in (("thesis/trails", cases.GAS), ("trails", ("trails",)),
                                 ("thesis/trails, reflecting edges", cases.REFLECTED))
              for step in (cases.EARLY, cases.SETTLED, cases.LATE)],
    "dynamic": [
        ("thesis/gallery-dynamic", ("thesis/gallery-dynamic",), WHOLE),
        ("gallery-dynamic", ("gallery-dynamic",), WHOLE),
        ("gallery-dynamic, cut", ("gallery-dynamic",), CUT)],
    "pillars": [
        ("thesis/pillars, step 2,000", until(2000, ("thesis/pillars",)), WHOLE),
        ("thesis/pillars, at the end", ("thesis/pillars",), WHOLE),
        ("pillars", ("pillars",), WHOLE)],
    "mounds": [
        ("thesis/mound", ("thesis/mound",), WHOLE),
        ("thesis/mound, cut", ("thesis/mound",), CUT),
        ("building on trails too", cases.BUILDING_ON_TRAILS, CUT),
        ("mound", ("mound",), WHOLE),
        ("mound, cut", ("mound",), CUT)],
    "cleaners": [
        ("random, step 500", until(500, ("cleaners", cases.RANDOM_CLEANERS)), WHOLE),
        ("repelled, step 500", until(500, ("cleaners",)), WHOLE),
        ("repelled on hills, step 500", until(500, ("cleaners-rough",)), WHOLE)],
    "excavation": [
        ("ignoring company", cases.LONE_DIGGERS, WHOLE),
        ("excavation", ("excavation",), WHOLE),
        ("excavation, cut", ("excavation",), CUT)],
}


def sheets() -> dict[str, list[Panel]]:
    return {topic: [Panel((*case, f"--seed={FIRST_SEED}"), view, label)
                    for label, case, view in panels] for topic, panels in PANELS.items()}
