-- When its name or external id last changed.
ALTER TABLE games ADD COLUMN renamed timestamptz;

-- Writes that came with an Idempotency-Key which no act holds. Only the same credential with the same key can find
-- a row or read its outcome, which may hold a secret.
CREATE TABLE keyed_writes (
    id          bytea PRIMARY KEY,
    -- Null if the write was to no game, or erased it.
    game        text COLLATE "C" REFERENCES games ON DELETE CASCADE,
    fingerprint bytea NOT NULL,
    outcome     bytea NOT NULL,
    -- Set if the write ended the credential that made it: a hash of that, and how many wrong keys it has tried since.
    ended       bytea,
    guesses     integer NOT NULL DEFAULT 0,
    created     timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX keyed_writes_by_game ON keyed_writes (game);
CREATE INDEX keyed_writes_by_age ON keyed_writes (created);
CREATE INDEX keyed_writes_by_ended ON keyed_writes (ended) WHERE ended IS NOT NULL;

CREATE TABLE shares (
    game    text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    id      text COLLATE "C" NOT NULL,
    hash    bytea NOT NULL,
    member  text COLLATE "C" NOT NULL,
    created timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (game, id)
);
CREATE INDEX shares_by_hash ON shares (hash);

-- Each write of a game's data locks its row here first, so versions are committed in order.
CREATE TABLE data_totals (
    game           text COLLATE "C" PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    -- Changes whenever a version that a listener holds may no longer tell what they have missed.
    epoch          text NOT NULL DEFAULT left(gen_random_uuid()::text, 8),
    -- Public changes are counted apart, so that a player cannot count the GM's.
    version        bigint NOT NULL DEFAULT 0,
    public_version bigint NOT NULL DEFAULT 0,
    bytes          bigint NOT NULL DEFAULT 0,
    deletions      integer NOT NULL DEFAULT 0
);

CREATE TABLE data_entries (
    game           text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    key            text COLLATE "C" NOT NULL,
    -- Null once it is deleted. The row stays, to tell listeners who were away.
    value          bytea,
    etag           text,
    is_public      boolean NOT NULL,
    -- The player whose allowance it counts against.
    player         text COLLATE "C",
    bytes          integer NOT NULL,
    version        bigint NOT NULL,
    -- Null if it has never been public.
    public_version bigint,
    PRIMARY KEY (game, key)
);
CREATE INDEX data_in_order ON data_entries (game, version);
CREATE INDEX public_data_in_order ON data_entries (game, public_version);
CREATE INDEX data_by_player ON data_entries (game, player) INCLUDE (bytes) WHERE player IS NOT NULL;

CREATE TABLE webhooks (
    id            text COLLATE "C" PRIMARY KEY,
    application   text COLLATE "C" NOT NULL REFERENCES applications ON DELETE CASCADE,
    key           text COLLATE "C" NOT NULL REFERENCES api_keys ON DELETE CASCADE,
    -- Null if it is for all of the application's games.
    game          text COLLATE "C" REFERENCES games ON DELETE CASCADE,
    url           text NOT NULL,
    secret        text NOT NULL,
    created       timestamptz NOT NULL DEFAULT now(),
    disabled      boolean NOT NULL DEFAULT false,
    last_error    text,
    failing_since timestamptz,
    -- Only the node that knows the lease delivers, and only until it ends.
    lease         text,
    lease_ends    timestamptz NOT NULL DEFAULT '-infinity'
);
CREATE INDEX webhooks_by_application ON webhooks (application);
CREATE INDEX webhooks_by_game ON webhooks (game) WHERE game IS NOT NULL;

-- A game with no row here is newer than the webhook, which starts after its inherited acts.
CREATE TABLE webhook_cursors (
    game      text COLLATE "C" NOT NULL REFERENCES games ON DELETE CASCADE,
    webhook   text COLLATE "C" NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    delivered integer NOT NULL,
    PRIMARY KEY (game, webhook)
);
CREATE INDEX cursors_by_webhook ON webhook_cursors (webhook);
