-- Postgres starts a timeline when a standby is promoted or a backup is recovered. Commits may have been lost then, so
-- seeds from an earlier timeline may have rolled dice, or been revealed, in acts that the log no longer has.

CREATE FUNCTION chronicler_timeline() RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN left(pg_walfile_name(pg_current_wal_lsn()), 8);
EXCEPTION
    -- A standby cannot say, and nor can a service that has replaced Postgres's storage.
    WHEN object_not_in_prerequisite_state OR feature_not_supported OR insufficient_privilege OR undefined_function THEN
        RETURN '';
END $$;

ALTER TABLE seeds ADD COLUMN timeline text NOT NULL DEFAULT chronicler_timeline();
