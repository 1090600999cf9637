-- Read models over the corrected history. All of it is disposable: deleting a checkpoint deletes its rows, and the
-- next report makes them again. A migration that changes what the rows mean must empty `checkpoints`.

-- The rows of acts up to `number` are in place, and right as of the rulings up to act `as_of`.
CREATE TABLE checkpoints (
    game         text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    fold_version integer NOT NULL,
    number       integer NOT NULL DEFAULT 0,
    as_of        integer NOT NULL DEFAULT 0,
    PRIMARY KEY (game, fold_version)
);

-- The columns that every read model starts with. This table is only a pattern, and is dropped below.
CREATE TABLE tally (
    game         text COLLATE "C" NOT NULL,
    fold_version integer NOT NULL,
    number       integer NOT NULL,
    time         timestamptz NOT NULL,
    session      integer,
    character    text COLLATE "C",
    -- The only players who may count this row, besides the GM. Null is everyone.
    audience     text[],
    -- Whether everyone may count it once its act has been revealed.
    revealable   boolean NOT NULL
);

CREATE TABLE act_tallies (
    LIKE tally,
    member  text COLLATE "C",
    reveals integer
);
CREATE INDEX reveals ON act_tallies (game, fold_version) INCLUDE (reveals) WHERE reveals IS NOT NULL;

CREATE TABLE dice_tallies (
    LIKE tally,
    member text COLLATE "C",
    source text COLLATE "C" NOT NULL,
    ones   integer NOT NULL,
    twos   integer NOT NULL,
    threes integer NOT NULL,
    fours  integer NOT NULL,
    fives  integer NOT NULL,
    sixes  integer NOT NULL
);

CREATE TABLE outcome_tallies (
    LIKE tally,
    kind       text COLLATE "C" NOT NULL,
    pool       integer NOT NULL,
    difficulty text COLLATE "C" NOT NULL,
    rolled     text COLLATE "C" NOT NULL,
    final      text COLLATE "C" NOT NULL,
    -- Each possible outcome, and its chance.
    outcomes   text[] COLLATE "C" NOT NULL,
    odds       double precision[] NOT NULL
);

CREATE TABLE flow_tallies (
    LIKE tally,
    resource text COLLATE "C" NOT NULL,
    cause    text COLLATE "C" NOT NULL,
    amount   integer NOT NULL,
    lost     integer NOT NULL
);

CREATE TABLE debt_tallies (
    LIKE tally,
    change text COLLATE "C" NOT NULL,
    weight integer NOT NULL,
    payer  text COLLATE "C"
);

CREATE TABLE fight_tallies (
    LIKE tally,
    fight            integer NOT NULL,
    enemy_id         text COLLATE "C" NOT NULL,
    enemy            text COLLATE "C" NOT NULL,
    rounds           integer NOT NULL,
    damage_to_enemy  integer NOT NULL,
    damage_to_heroes integer NOT NULL,
    heroes_down      integer NOT NULL,
    defeated         integer NOT NULL
);

CREATE TABLE ruling_tallies (
    LIKE tally,
    member           text COLLATE "C",
    ruling           text COLLATE "C" NOT NULL,
    command          text COLLATE "C",
    -- Everyone sees that a ruling was made, but not always what kind of act it names.
    command_audience text[],
    rulings          integer NOT NULL,
    undone           integer NOT NULL,
    amended          integer NOT NULL,
    restated         integer NOT NULL,
    moot             integer NOT NULL,
    broken           integer NOT NULL,
    restored         integer NOT NULL
);

DROP TABLE tally;

DO $$
DECLARE
    kind text;
BEGIN
    FOREACH kind IN ARRAY ARRAY['act', 'dice', 'outcome', 'flow', 'debt', 'fight', 'ruling'] LOOP
        EXECUTE format('CREATE INDEX ON %s_tallies (game, fold_version, number)', kind);
        EXECUTE format(
            'ALTER TABLE %s_tallies ADD FOREIGN KEY (game, fold_version) REFERENCES checkpoints ON DELETE CASCADE', kind
        );
    END LOOP;
END $$;
