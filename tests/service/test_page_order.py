"""Drafts, late approvals, merged replies, and edits on earlier pages."""

from datetime import timedelta

import pytest

from pbp_assistant.store import layouts, threads
from pbp_assistant.store.records import Layout
from tests.service.mock_mybb import LINE, PAGE, mock_mybb
from tests.table import causes

ROLL = "[tirada 1d20]"
SLIP = "[tirada 999d6]"
FIGHT = "[combate Lince, Roca contra Ogro]"
ATTACK = "[ataque Fuerza a Ogro]"


@pytest.fixture
def unstarted():
    with mock_mybb() as board:
        board.post("DJ", f"Así se tira: {ROLL}")
        yield board


@pytest.fixture
def board(unstarted):
    unstarted.start()
    return unstarted


def cause(entry, tag=1):
    return f"t1.p{entry.id}.{tag}"


def has_altered_posts(board):
    return any(words in board.poll(24 * 60).gm for words in ("borrado", "Antes:", "mensaje antiguo"))


# Drafts.


@pytest.mark.parametrize("position", range(PAGE))
def test_a_draft_is_played_once_wherever_it_lands_and_no_post_seems_deleted(board, position):
    draft, first = board.draft("Marta", ROLL), board.post("Íñigo", ROLL)
    board.poll()
    board.fill_page()
    board.chat(position)
    board.poll()
    board.publish(draft)
    board.poll()
    board.chat(PAGE)
    last = board.post("Marta", ROLL)
    assert causes(board.poll()) == [cause(first), cause(draft), cause(last)]
    assert not has_altered_posts(board)
    assert board.cost_of_a_poll() == 1


def test_a_draft_that_opens_a_page_hides_no_post_on_the_page_before(board):
    draft = board.draft("Marta", ROLL)
    board.chat(1)
    board.poll()
    between = board.post("DJ", ROLL)
    board.fill_page()
    board.publish(draft)
    assert causes(board.poll()) == [cause(between), cause(draft)]


def test_a_draft_saved_before_the_bot_started_is_played_unless_it_was_published_then_too(unstarted):
    board, old, new = unstarted, unstarted.draft("Marta", ROLL), unstarted.draft("DJ", ROLL)
    board.chat(1)
    board.publish(old)
    board.start()
    board.publish(new)
    assert causes(board.poll()) == [cause(new)]


def test_an_old_draft_with_the_highest_id_left_is_known_by_its_date(unstarted):
    board, draft = unstarted, unstarted.draft("Marta", ROLL)
    board.chat(1)
    board.start()
    board.entries.pop()
    board.poll(10)
    board.publish(draft)
    assert causes(board.poll()) == [cause(draft)]


@pytest.mark.parametrize("polls_between", [0, 1])
def test_an_order_in_a_draft_replaces_one_posted_above_it(board, polls_between):
    draft = board.draft("Íñigo", "[paso]")
    board.post("DJ", FIGHT)
    board.poll()
    board.post("Íñigo", ATTACK)
    for _ in range(polls_between):
        board.poll()
    board.publish(draft)
    board.post("Marta", "[paso]")
    board.post("DJ", "[como Ogro: paso]")
    played = board.poll()
    assert (played["round"], played["rolls"]) == (2, [])


def test_a_deleted_draft_takes_its_order_with_it(board):
    draft = board.draft("Íñigo", ATTACK)
    board.post("DJ", FIGHT)
    board.poll()
    board.publish(draft)
    assert "Roca Viva" not in board.poll()["waiting_for"]
    board.entries.remove(draft)
    assert "Roca Viva" in board.poll()["waiting_for"]


# Late approvals.


@pytest.mark.parametrize("later_posts", [1, PAGE, 2 * PAGE + 1, 6 * PAGE])
def test_a_post_approved_pages_later_is_played_at_the_next_poll(board, later_posts):
    board.chat(PAGE)
    held = board.hold("Marta", ROLL)
    board.chat(later_posts)
    assert causes(board.poll()) == []
    held.is_shown = True
    assert causes(board.poll()) == [cause(held)]
    board.poll()
    assert board.cost_of_a_poll() == 1


@pytest.mark.parametrize("repeats_opening_post", [False, True])
def test_an_approval_that_turns_the_only_page_known_is_played(board, repeats_opening_post):
    board.repeats_opening_post, held = repeats_opening_post, board.hold("Marta", ROLL)
    board.fill_page()
    board.poll()
    held.is_shown = True
    assert causes(board.poll()) == [cause(held)]


def test_a_moderators_account_finds_a_late_approval_within_the_hour(board):
    board.bot_is_moderator, held = True, board.hold("Marta", ROLL)
    board.chat(PAGE)
    board.poll()
    assert causes(board.poll(60)) == []
    held.is_shown = True
    assert causes(board.poll(60)) == [cause(held)]
    board.rehearsal.now += timedelta(hours=1)
    assert board.cost_of_a_poll() == 1


def test_an_order_approved_late_does_not_replace_a_later_one(board):
    board.post("DJ", FIGHT)
    board.poll()
    held = board.hold("Íñigo", "[paso]")
    board.chat(PAGE)
    board.post("Íñigo", ATTACK)
    board.poll()
    held.is_shown = True
    board.post("Marta", "[paso]")
    board.post("DJ", "[como Ogro: paso]")
    assert board.poll()["rolls"][0]["by"] == "Roca Viva"


@pytest.mark.parametrize("posts_a_poll", [1, PAGE + 2])
def test_an_opening_post_that_heads_every_page_hides_no_post(board, posts_a_poll):
    board.repeats_opening_post, rolls = True, []
    for _ in range(4):
        rolls.append(board.post("Marta", ROLL))
        board.chat(posts_a_poll)
        board.poll()
    rolls.append(board.hold("Marta", ROLL))
    board.chat(2 * PAGE)
    board.poll()
    rolls[-1].is_shown = True
    assert causes(board.poll()) == list(map(cause, rolls))
    assert not has_altered_posts(board)
    assert board.cost_of_a_poll() == 1


# Mending.


def slip_on_an_earlier_page(board):
    slip = board.post("Marta", SLIP)
    board.poll()
    board.chat(PAGE)
    board.poll()
    board.poll()
    return slip


def test_a_tag_mended_on_an_earlier_page_is_seen_at_the_next_poll(board):
    slip = slip_on_an_earlier_page(board)
    slip.text = ROLL
    assert causes(board.poll()) == [cause(slip)]


def test_the_hours_to_mend_a_tag_run_from_its_last_refusal(board):
    slip = slip_on_an_earlier_page(board)
    slip.text = "[tirada 998d6]"
    board.poll(7 * 60)
    slip.text = ROLL
    assert causes(board.poll()) == [cause(slip)]


def test_a_tag_that_nobody_mends_stops_costing_a_request(board):
    slip_on_an_earlier_page(board)
    assert board.cost_of_a_poll() == 2
    board.poll(6 * 60)
    assert board.cost_of_a_poll() == 1


def test_play_goes_on_while_the_page_of_a_refused_tag_fails(board):
    board.failing_posts.add(slip_on_an_earlier_page(board).id)
    roll = board.post("DJ", ROLL)
    assert causes(board.poll()) == [cause(roll)]


# Merges.


def test_a_reply_merged_into_a_post_from_before_the_start_is_new_and_the_rest_is_not(board):
    board.post("DJ", FIGHT)
    played = board.poll()
    assert (played["round"], played["refusals"]) == (1, [])
    board.entries[0].text = "Corregido." + LINE + board.entries[0].text
    assert causes(board.poll()) == []
    assert not has_altered_posts(board)


def test_a_reply_merged_above_a_post_that_awaits_moderation_is_new(board):
    board.bot_is_moderator = True
    board.hold("Marta", "Hola.")
    board.poll()
    post = board.post("DJ", ROLL)
    assert causes(board.poll()) == [cause(post, 2)]


def test_a_sheet_tag_from_before_the_start_is_not_played_with_a_merged_reply(unstarted):
    unstarted.post("DJ", "Pegad la vuestra con [ficha nueva]")
    unstarted.start()
    unstarted.post("DJ", "Empezamos.")
    assert unstarted.poll()["refusals"] == []


def test_a_reply_merged_after_a_restore_into_a_post_already_played_is_new(board):
    post = board.post("Marta", ROLL)
    board.poll()
    reply = board.entries.pop()  # as in the private thread, whose orders are answered in the scene
    with board.rehearsal.service.transaction(board.rehearsal.campaign) as tx:
        threads.update(tx, "1", ignore_up_to=reply.id)
    board.poll()
    board.post("Marta", ROLL)
    assert causes(board.poll()) == [cause(post, 1), cause(post, 2)]


def test_a_reply_merged_while_the_bot_was_being_upgraded_is_new(board):
    post = board.post("Marta", "Miro.")
    board.poll()
    with board.rehearsal.service.transaction(board.rehearsal.campaign) as tx:
        layouts.save(tx, "1", Layout())
    board.post("Marta", ROLL)
    board.chat(1)
    board.post("Marta", "Espero.")
    assert causes(board.poll()) == [cause(post)]


def test_a_line_added_to_an_old_post_that_has_been_answered_plays_nothing(board):
    board.chat(1)
    board.poll()
    board.entries[0].text += LINE + ROLL
    assert causes(board.poll()) == []


@pytest.mark.parametrize("edited", [ROLL + LINE + ROLL, f"Salto.{LINE}{ROLL}"])
def test_a_players_own_line_gives_no_second_roll(board, edited):
    post = board.post("Marta", ROLL)
    board.poll()
    post.text = edited
    assert causes(board.poll()) == [cause(post)]


def test_a_line_taken_out_and_put_back_gives_no_second_roll(board):
    post = board.post("Marta", f"{ROLL}{LINE}Fin.")
    for text in (post.text, ROLL, ROLL + LINE + ROLL):
        post.text = text
        assert causes(board.poll()) == [cause(post)]


def test_a_line_put_above_a_tag_of_the_last_post_gives_no_second_roll(board):
    post = board.post("Marta", ROLL)
    board.poll()
    board.entries.pop()
    board.poll()
    post.text = f"Salto.{LINE}{ROLL}"
    assert causes(board.poll()) == [cause(post)]


def test_a_reply_merged_just_before_the_bots_own_is_played_but_only_once(board):
    post = board.post("Marta", ROLL)
    board.before_reply = lambda: board.post("Marta", ROLL)
    board.poll()
    board.before_reply = lambda: None
    assert causes(board.poll()) == [cause(post, 1), cause(post, 2)]
    for text in (ROLL, ROLL + LINE + ROLL):
        post.text = text
        assert len(causes(board.poll())) == 2
