"""The cases of docs/biology.md do what it says, here on a smaller scale."""

from statistics import mean

from tests.support.reporting import column

SMALL = "--set=world.size=48 48 36", "--set=caste.ants.count=29", "--steps=21600"


def test_ants_build_pillars_if_they_move_far_and_fewer_if_the_pheromone_fades_soon(termitune):
    def peaks(*sets):
        return column(termitune("run", "biology/ants", *SMALL, *sets).rows, "structure.peaks")[0]
    shipped = peaks()
    assert shipped >= 5
    assert peaks("--set=constants.lifetime=100") <= shipped / 2
    assert peaks("--set=caste.ants.hops=0", "--set=caste.ants.turn=random-0.5") <= 1


def test_evaporation_alone_draws_deposits_to_the_tips_and_leaves_pickups_even(termitune):
    def biases(*sets):
        rows = termitune("run", "biology/termites", "--seeds=1-8", *sets).rows
        return mean(column(rows, "zone.deposit_bias")), mean(column(rows, "zone.pickup_bias"))
    tips = biases()
    flat = biases("--set=target.tips.at=15.5 15.5 ground+1.5", "--set=target.tips.size=14 14 3")
    assert tips[0] > 3 and flat[0] < 0.5
    assert 0.7 < tips[1] / flat[1] < 1.3
    assert biases("--set=caste.termites.deposit=0.003")[0] < 1.3
