import json
from concurrent.futures import ThreadPoolExecutor
from math import factorial
from pathlib import Path
from random import Random

import pytest

from games.deduction.count import TooLittleKnown, count, solutions
from games.deduction.lines import parse
from games.deduction.position import BIT, Holder, Position, mask
from games.deduction.search import candidates, find_deal

from .plain import random_position, tally

RECORDED = Path(__file__).with_name("positions.jsonl").read_text().splitlines()
OPENING = Position((Holder(3, mask(("plum", "rope", "hall"))), *[Holder(3)] * 5))


def test_all_recorded_positions_match_exactly():
    assert len(RECORDED) == 126
    for line in RECORDED:
        recorded, answer = json.loads(line), count(parse(line))
        counts = {card: list(row) for card, row in answer.counts.items()}
        assert {"deals": answer.deals, "counts": counts} == recorded["answer"], recorded["name"]


def test_overlapping_disproofs_do_not_prove_the_card_that_they_share():
    deals, counts, _ = count(parse(RECORDED[0]))
    assert all(0 < counts[card][1] < deals for card in ("rope", "white", "lounge"))


def test_the_odds_weigh_each_case_file_by_its_deals():
    deals, counts, _ = count(parse(RECORDED[1]))
    assert round(100 * counts["lounge"][-1] / deals, 1) == 28.3


def test_counts_agree_with_plain_enumeration():
    rng = Random(1)
    contradictions = 0
    for _ in range(400):
        position = random_position(rng, unplaced=rng.randint(3, 10), lies=rng.choice((0, 0.1)))
        deals, counts, case_files = tally(position)
        assert count(position) == (deals, counts, case_files)
        assert solutions(position) == case_files
        contradictions += not deals
    assert 40 < contradictions < 200


def test_the_largest_count_is_exact():
    assert count(OPENING).deals == 5 * 5 * 8 * factorial(15) // 6**5


def test_large_counts_add_up_to_the_last_digit_and_agree_with_the_search():
    rng = Random(2)
    for _ in range(300):
        position = random_position(rng, unplaced=rng.randint(11, 18), lies=rng.choice((0, 0.5)))
        deals, counts, case_files = count(position)
        assert {sum(row) for row in counts.values()} == {deals}
        columns = [sum(column) for column in zip(*counts.values(), strict=True)]
        assert columns == [deals * holder.size for holder in position.holders] + [deals * 3]
        assert candidates(position) == {card for cards in case_files for card in cards}
        assert bool(find_deal(position)) == bool(deals)


def test_a_deal_that_is_found_fits_the_evidence():
    rng = Random(3)
    for _ in range(200):
        position = random_position(rng, unplaced=18)
        *hands, case_file = find_deal(position)
        for holder, hand in enumerate(hands):
            position = position.supposing(holder, has=hand)
        assert list(map(mask, solutions(position))) == [case_file]


@pytest.mark.parametrize(
    "position",
    [
        OPENING.supposing(1, has=BIT["rope"]),
        OPENING.supposing(0, has=BIT["knife"]),
        OPENING.supposing(1, has=BIT["knife"], lacks=BIT["knife"]),
        OPENING.supposing(1, one_of=[mask(("plum", "rope", "hall"))]),
        OPENING.supposing(1, has=mask(("scarlet", "mustard", "white"))).supposing(
            2, has=mask(("green", "peacock"))
        ),
    ],
)
def test_a_contradiction_has_no_deals(position):
    deals, counts, case_files = count(position)
    assert (deals, set(counts.values()), case_files) == (0, {(0,) * 7}, {})
    assert candidates(position) == set()


def test_a_position_with_no_known_hand_is_refused():
    with pytest.raises(TooLittleKnown):
        count(Position((Holder(3),) * 6))


def test_threads_get_the_same_answers():
    positions = [parse(line) for line in RECORDED]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(count.__wrapped__, positions)) == list(map(count, positions))
