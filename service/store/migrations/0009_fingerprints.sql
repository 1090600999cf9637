-- An erasure also drops the request fingerprints of acts that only used the words to look something up. So, while a
-- game's latest act is an erasure, an act after the erased one may lose its fingerprint if nothing else about it changes.
CREATE OR REPLACE FUNCTION refuse_all_but_scrubs() RETURNS trigger LANGUAGE plpgsql AS $$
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
    RAISE EXCEPTION 'an act is never changed, except to erase its text' USING ERRCODE = 'restrict_violation';
END $$;
