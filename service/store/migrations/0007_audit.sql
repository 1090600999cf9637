-- The keys that sign receipts. The oldest signs, and all are published.
CREATE TABLE signing_keys (
    private bytea PRIMARY KEY CHECK (length(private) = 32),
    created timestamptz NOT NULL DEFAULT now()
);

-- Made here, so that nodes cannot race to make it and no backup lacks it. An Ed25519 key is any 32 random bytes, and
-- each of these UUIDs has 122 bits from the system's strong source.
INSERT INTO signing_keys (private)
VALUES (sha256(uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid()) || uuid_send(gen_random_uuid())));

-- Read from the stored bytes, so that it holds for acts however they came: played, forked, imported or restored.
CREATE FUNCTION chronicler_entropy(open bytea, sealed bytea) RETURNS text LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN convert_from(coalesce(nullif(sealed, ''), open), 'UTF8')::json #>> '{command,entropy}';
END $$;

CREATE INDEX acts_by_entropy ON acts (game, chronicler_entropy(open, sealed))
    WHERE position('"entropy"' IN open) > 0 OR position('"entropy"' IN sealed) > 0;
CREATE INDEX acts_with_entropy ON acts (game, number)
    WHERE position('"entropy"' IN open) > 0 OR position('"entropy"' IN sealed) > 0;
