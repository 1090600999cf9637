-- Every table that holds something of a game starts its key with the game's id and cascades from games.

CREATE TABLE applications (
    id      text COLLATE "C" PRIMARY KEY,
    created timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE api_keys (
    id          text COLLATE "C" PRIMARY KEY,
    application text COLLATE "C" NOT NULL REFERENCES applications ON DELETE CASCADE,
    hash        bytea NOT NULL UNIQUE,
    label       text NOT NULL,
    created     timestamptz NOT NULL DEFAULT now(),
    revoked     timestamptz
);

CREATE TABLE games (
    id              text COLLATE "C" PRIMARY KEY,
    application     text COLLATE "C" NOT NULL REFERENCES applications ON DELETE CASCADE,
    ruleset         text NOT NULL,
    name            text NOT NULL,
    external_id     text,
    created         timestamptz NOT NULL DEFAULT now(),
    -- How many of its first acts were copied from another game or an export.
    inherited       integer NOT NULL DEFAULT 0,
    idempotency_key text,
    fingerprint     bytea,
    UNIQUE (application, idempotency_key)
);
CREATE INDEX games_in_order ON games (application, created, id);
CREATE INDEX games_by_external_id ON games (application, external_id) WHERE external_id IS NOT NULL;

CREATE TABLE acts (
    game            text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    number          integer NOT NULL CHECK (number > 0),
    session         integer,
    -- Set on rulings alone: the earliest act that the ruling could have changed.
    touches_from    integer,
    -- Whether it was played to start or end a session.
    marks_session   boolean NOT NULL,
    member          text COLLATE "C",
    idempotency_key text COLLATE "C",
    fingerprint     bytea,
    hash            bytea NOT NULL,
    salt            bytea NOT NULL,
    open            bytea NOT NULL,
    sealed          bytea NOT NULL,
    PRIMARY KEY (game, number)
);
CREATE UNIQUE INDEX acts_by_key ON acts (game, member, idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX rulings ON acts (game, number) INCLUDE (touches_from) WHERE touches_from IS NOT NULL;
CREATE INDEX session_marks ON acts (game, number) WHERE marks_session;

CREATE FUNCTION refuse_to_change_acts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'DELETE' THEN
        IF NOT EXISTS (SELECT FROM games WHERE id IN (SELECT game FROM deleted)) THEN
            RETURN NULL;
        END IF;
    END IF;
    RAISE EXCEPTION 'an act is never changed, and is deleted only with its game' USING ERRCODE = 'restrict_violation';
END $$;

CREATE TRIGGER acts_never_change BEFORE UPDATE OR TRUNCATE ON acts
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_acts();
CREATE TRIGGER acts_go_with_their_game AFTER DELETE ON acts REFERENCING OLD TABLE AS deleted
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_acts();

-- The log holds only the hashes of these until they are retired.
CREATE TABLE seeds (
    game   text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    act    integer NOT NULL,
    open   bytea NOT NULL,
    secret bytea NOT NULL,
    PRIMARY KEY (game, act)
);

-- Kept outside the log so that a person can be erased.
CREATE TABLE people (
    game        text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    member      text COLLATE "C" NOT NULL,
    name        text,
    external_id text,
    PRIMARY KEY (game, member),
    CONSTRAINT one_member_per_external_id UNIQUE (game, external_id)
);

-- A token works while `since` is the act that last seated its member or replaced their token.
CREATE TABLE tokens (
    game   text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    hash   bytea NOT NULL,
    member text COLLATE "C" NOT NULL,
    since  integer NOT NULL,
    PRIMARY KEY (game, hash)
);
CREATE INDEX tokens_by_hash ON tokens (hash);

CREATE TABLE snapshots (
    game         text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    fold_version integer NOT NULL,
    number       integer NOT NULL,
    state        bytea NOT NULL,
    PRIMARY KEY (game, fold_version, number)
);
