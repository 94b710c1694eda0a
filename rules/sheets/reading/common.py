"""Words that sheets use in any game. They settle what a line's place alone leaves in doubt."""

from rules import words


def _set(names: str) -> frozenset[str]:
    return frozenset(each.strip() for each in names.split(","))


NUMBERS = _set(
    "hp, hit points, health, life, stamina, mana, mp, xp, exp, experience, gold, gp, silver, "
    "coin, coins, money, credits, wealth, age, level, refresh"
)
DETAILS = _set(
    "species, race, ancestry, pronouns, gender, player, class, occupation, concept, height, "
    "weight, eyes, hair, alignment, campaign, born, home, title, alias, deity, faith, faction, "
    "weapon, armor, armour, mount, pet, patron, motto"
)
LISTS = _set(
    "gear, equipment, inventory, items, possessions, loot, weapons, languages, spells, contacts, "
    "allies, enemies, relationships, bonds, goals, backstory, background, history, biography, "
    "appearance, description, personality, journal, perks, flaws, conditions, aspects, stunts, "
    "moves, features, feats, vows, talents"
)
OVER_STATS = _set("stats, attributes, traits, characteristics")
FIELD_HEADINGS = OVER_STATS | _set(
    "vitals, pools, basics, basic, info, information, details, overview, character, harm, status, "
    "resources, tracks, dice, profile, mechanics, meters, abilities, ability, identity, bio, data, "
    "summary, sheet, condition, statistics, about, numbers, state, scores, combat, base, mods, "
    "modifiers, ratings, stat, block, personal, general, primary, secondary, derived, values"
)
"""The words of headings that a character's own fields stand under."""
COMPANIONS = _set(
    "companion, familiar, mount, steed, horse, pony, mule, pet, dog, hound, cat, wolf, hawk, owl, "
    "animal, beast, sidekick, hireling, follower, retainer, cohort, minion, summon, ally, allie, "
    "friend, rival, enemy, enemie, contact, npc, crew, ship, vehicle, drone, form, shape, asset"
)
"""A heading with one of these words, or its plural, is about someone else."""
LABEL_COLUMNS = _set(
    "field, key, label, stat, attribute, trait, pool, resource, ability, track, meter, "
    "characteristic"
)
"""The titles of a column that holds the labels of fields."""
LEVELS = ("tier", "total", "level", "lvl", "value", "current", "cur", "rating", "score", "die")
MODIFIERS = ("mod", "modifier", "bonus", "attack bonus", "atk bonus", "to hit", "hit", "attack")
"""What people call the number of a stat."""
FILLERS = _set("the, my, and, &, /, core, main, current, known, trained, active, learned")
"""Words that add nothing to a heading."""
FIELDS = NUMBERS | DETAILS
ALSO_ENTRIES = _set("life, stamina, wealth, money, silver, coin, coins, credits, experience")
"""Numbers that are as likely to be a skill or a Boon."""
NOTHING = frozenset(
    form.format(f"{word} {when}".strip())
    for word in ("none", "n/a", "nothing")
    for when in ("", "yet", "currently", "so far", "right now", "at the moment", "for now")
    for form in ("{}", "({})")
) - {"nothing"}
"""What people put in a list or a field that is empty."""
UNHARMED = _set("healthy, fine, ok, unharmed, unhurt, clear")


def is_list(name: str) -> bool:
    return words.key(name) in LISTS
