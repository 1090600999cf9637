-- Search indexes. Like the read models they follow from the log alone, and may be dropped at any time.

-- An index holds one history of one game as one viewer reads it. Acts up to `number` are in it, right as of the
-- rulings up to act `as_of`. One that is dropped and made again has another id.
CREATE TABLE search_indexes (
    game         text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    fold_version integer NOT NULL,
    release      text COLLATE "C" NOT NULL,
    corrected    boolean NOT NULL,
    role         text COLLATE "C" NOT NULL,
    member       text COLLATE "C" NOT NULL,
    id           uuid NOT NULL DEFAULT gen_random_uuid(),
    number       integer NOT NULL DEFAULT 0,
    as_of        integer NOT NULL DEFAULT 0,
    PRIMARY KEY (game, id),
    UNIQUE (game, fold_version, release, corrected, role, member)
);

-- A row for each run of acts. `words` and `mentions` are its distinct words, with spaces between; a mention is one that
-- holds a place for a member's name. `acts` says which acts have each of them.
CREATE TABLE search_blocks (
    game     text COLLATE "C" NOT NULL,
    index    uuid NOT NULL,
    block    integer NOT NULL,
    mentions bytea NOT NULL,
    words    bytea NOT NULL,
    acts     bytea NOT NULL,
    PRIMARY KEY (game, index, block),
    FOREIGN KEY (game, index) REFERENCES search_indexes ON DELETE CASCADE
);
