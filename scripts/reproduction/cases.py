"""The variations on shipped experiments that both the checks and the pictures use."""

from .runs import Case

WIND = ("royal-chamber-wind",)
UPDRAFT = ("royal-chamber-updraft",)
CALM = "pheromone.queen.wind=0 0 0"
L_QUEEN = ("royal-chamber-l-queen",)
THESIS_CHAMBER = ("thesis/royal-chamber",)

GAS = ("thesis/trails",)
REFLECTED = (*GAS, "world.edges=reflect")
LONG_ANTENNAE = (*GAS, "caste.layers.antenna_length=10")
WEAK_ATTRACTION = (*GAS, "caste.layers.trail.attract_empty=5")
STRONG_ATTRACTION = (*GAS, "caste.layers.trail.attract_empty=60")
SLOW_DECAY = (*GAS, "pheromone.trail.constant_decay=0.0003")
FAST_DECAY = (*GAS, "pheromone.trail.constant_decay=0.003")
NO_DIFFUSION = (*GAS, "pheromone.trail.diffusion=0")
FAST_DIFFUSION = (*GAS, "pheromone.trail.diffusion=0.015")
# Young, thin trails, which the square world has not yet pulled into line with its sides.
THIN = (*NO_DIFFUSION, "caste.layers.trail.attract_empty=100", "world.steps=1500")
NEAREST = ("pheromone.trail.interpolate_sensing=off", "pheromone.trail.interpolate_placing=off")
# The first and last steps at which the thesis shows its trails shifting.
EARLY, LATE = 2000, 20000
# By this step trails have formed between reflecting edges too.
SETTLED = 8000

BUILDING_ON_TRAILS = ("thesis/mound", "caste.builders.trail.deposit_high=inf")
RANDOM_CLEANERS = "caste.cleaners.detergent.attract_empty=0"
# The lower chance makes them dig about as much as the crowds do.
LONE_DIGGERS = ("excavation", "caste.diggers.pickup_alone=1", "caste.diggers.pickup_chance=0.002")


def drawn_to_queen(attract: float, case: Case) -> Case:
    return (*case, f"caste.builders.queen.attract_loaded={attract}",
            f"caste.builders.queen.attract_empty={-attract}")


def until(step: int, case: Case) -> Case:
    return (*case, f"world.steps={step}")
