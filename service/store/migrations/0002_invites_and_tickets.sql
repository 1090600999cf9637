-- Both work only while the key and the seat that made them do. A seat is a member and its `since`, as for tokens.

CREATE TABLE tickets (
    game    text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    hash    bytea NOT NULL,
    key     text COLLATE "C" REFERENCES api_keys ON DELETE CASCADE,
    member  text COLLATE "C",
    since   integer,
    expires timestamptz NOT NULL,
    PRIMARY KEY (game, hash)
);
CREATE INDEX tickets_by_hash ON tickets (hash);

CREATE TABLE invites (
    game        text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    id          text COLLATE "C" NOT NULL,
    hash        bytea NOT NULL,
    key         text COLLATE "C" REFERENCES api_keys ON DELETE CASCADE,
    host        text COLLATE "C" NOT NULL,
    host_since  integer NOT NULL,
    member      text COLLATE "C" NOT NULL,
    -- Null if the invite is to a new seat.
    since       integer,
    role        text NOT NULL,
    name        text,
    external_id text,
    expires     timestamptz NOT NULL,
    created     timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (game, id)
);
CREATE INDEX invites_by_hash ON invites (hash);
