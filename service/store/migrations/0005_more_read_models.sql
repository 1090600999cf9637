-- Read models for dice of other sizes, casts, enemies' bestiary entries, and the characters that rulings are about.

-- Every game is counted again, so that these tables cover its past too.
TRUNCATE checkpoints CASCADE;

-- Null for a blow outside any fight.
ALTER TABLE fight_tallies ALTER fight DROP NOT NULL;

-- A row for each character whose acts the ruling in act `number` is about. It has only the columns that every read
-- model starts with, so it is also the pattern for the others.
CREATE TABLE subject_tallies (LIKE act_tallies);
ALTER TABLE subject_tallies DROP member, DROP reveals;

-- Dice that are not six-sided.
CREATE TABLE face_tallies (
    LIKE subject_tallies,
    member text COLLATE "C",
    source text COLLATE "C" NOT NULL,
    sides  integer NOT NULL,
    faces  integer[] NOT NULL
);

-- `character` is the enemy.
CREATE TABLE arrival_tallies (
    LIKE subject_tallies,
    entry text COLLATE "C"
);
CREATE INDEX ON arrival_tallies (game, fold_version, character, number);

-- A cast has one row with its `school`, and others for its outcome and its Price. All name the act that `began` it.
CREATE TABLE magic_tallies (
    LIKE subject_tallies,
    began    integer NOT NULL,
    school   text COLLATE "C",
    link     text COLLATE "C",
    outcome  text COLLATE "C",
    paid     integer NOT NULL,
    deferred integer NOT NULL
);
CREATE INDEX ON magic_tallies (game, fold_version, began);

DO $$
DECLARE
    kind text;
BEGIN
    FOREACH kind IN ARRAY ARRAY['subject', 'face', 'arrival', 'magic'] LOOP
        EXECUTE format('CREATE INDEX ON %s_tallies (game, fold_version, number)', kind);
    END LOOP;
    FOREACH kind IN ARRAY ARRAY['act', 'dice', 'outcome', 'flow', 'debt', 'fight', 'ruling'] LOOP
        EXECUTE format('ALTER TABLE %1$s_tallies DROP CONSTRAINT %1$s_tallies_game_fold_version_fkey', kind);
    END LOOP;
END $$;

-- A trigger takes the place of those foreign keys, which Postgres checked for every row written. A writer holds the
-- checkpoint's row while it writes, so it is enough that the rows are deleted with their checkpoint. From here on,
-- empty `checkpoints` with DELETE: TRUNCATE would leave the rows.
CREATE FUNCTION chronicler_delete_tallies() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    kind text;
BEGIN
    FOREACH kind IN ARRAY TG_ARGV LOOP
        EXECUTE format('DELETE FROM %I.%s_tallies WHERE game = $1 AND fold_version = $2', TG_TABLE_SCHEMA, kind)
            USING OLD.game, OLD.fold_version;
    END LOOP;
    RETURN NULL;
END $$;

CREATE TRIGGER tallies_go_with_their_checkpoint AFTER DELETE ON checkpoints FOR EACH ROW EXECUTE FUNCTION
    chronicler_delete_tallies(act, dice, outcome, flow, debt, fight, ruling, subject, face, arrival, magic);
