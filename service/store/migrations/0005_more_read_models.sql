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
        EXECUTE format(
            'ALTER TABLE %s_tallies ADD FOREIGN KEY (game, fold_version) REFERENCES checkpoints ON DELETE CASCADE', kind
        );
    END LOOP;
END $$;
