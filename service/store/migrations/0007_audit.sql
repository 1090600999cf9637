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

-- The last act of its own that erased text. A snapshot that was made from the log before then is turned away.
ALTER TABLE games ADD COLUMN erased_at integer NOT NULL DEFAULT 0;

-- A scrubbed act keeps the digest of the bytes that it had, and their seal if its open part is unchanged.
ALTER TABLE acts ADD COLUMN kept_digest bytea, ADD COLUMN kept_seal bytea;
CREATE INDEX scrubbed_acts ON acts (game, number) WHERE kept_digest IS NOT NULL;

-- Two changes are allowed. An act takes the very bytes to which its game's latest act, an erasure, has committed.
-- And an act between the erased one and that erasure may lose its request fingerprint, if nothing else about it changes,
-- since its request may have used the words to look something up.
CREATE FUNCTION refuse_all_but_scrubs() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF (SELECT count(*) FROM now_stored) = (
        WITH erasures AS MATERIALIZED (
            SELECT changed.game, latest.number AS at, event
            FROM (SELECT DISTINCT game FROM now_stored) AS changed,
            LATERAL (
                SELECT number, convert_from(coalesce(nullif(sealed, ''), open), 'UTF8')::json #> '{events,0}' AS event
                FROM acts WHERE game = changed.game ORDER BY number DESC LIMIT 1
            ) AS latest
            WHERE event ->> 'type' = 'text_erased'
        ), spans AS MATERIALIZED (
            SELECT game, (event ->> 'act')::integer AS erased, at FROM erasures
        ), allowed AS MATERIALIZED (
            SELECT game, (scrub ->> 'act')::integer AS number, decode(scrub ->> 'digest', 'hex') AS digest
            FROM erasures, json_array_elements(event -> 'scrubbed') AS scrub
        )
        SELECT count(DISTINCT (game, number))
        FROM now_stored n JOIN was_stored w USING (game, number) JOIN spans USING (game)
            LEFT JOIN allowed USING (game, number)
        WHERE n.fingerprint IS NULL
          AND (n.session, n.touches_from, n.marks_session, n.member, n.idempotency_key, n.hash)
              IS NOT DISTINCT FROM (w.session, w.touches_from, w.marks_session, w.member, w.idempotency_key, w.hash)
          AND CASE WHEN allowed.digest IS NULL THEN
                  number > spans.erased AND number < spans.at AND w.fingerprint IS NOT NULL
                  AND (n.open, n.sealed, n.salt, n.kept_digest, n.kept_seal)
                      IS NOT DISTINCT FROM (w.open, w.sealed, w.salt, w.kept_digest, w.kept_seal)
              ELSE
                  allowed.digest = sha256(sha256(n.salt || n.sealed) || n.open)
                  AND n.kept_digest = coalesce(w.kept_digest, sha256(sha256(w.salt || w.sealed) || w.open))
                  AND (n.kept_seal IS NULL OR n.kept_digest = sha256(n.kept_seal || n.open))
              END
    ) AND EXISTS (SELECT FROM now_stored) THEN
        RETURN NULL;
    END IF;
    RAISE data_exception;
EXCEPTION WHEN data_exception THEN
    -- Also where the new bytes are not even JSON.
    RAISE EXCEPTION 'an act is never changed, except to erase its text' USING ERRCODE = 'restrict_violation';
END $$;

DROP TRIGGER acts_never_change ON acts;
CREATE TRIGGER acts_are_never_truncated BEFORE TRUNCATE ON acts
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_acts();
CREATE TRIGGER acts_never_change AFTER UPDATE ON acts REFERENCING OLD TABLE AS was_stored NEW TABLE AS now_stored
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_all_but_scrubs();
