-- An enemy that the server numbered arrived as `numbered` ("Goblin 2"), and is counted under `unnumbered` ("Goblin").
ALTER TABLE arrival_tallies ADD COLUMN numbered text COLLATE "C", ADD COLUMN unnumbered text COLLATE "C";

-- Rows that lack these are made again from the log.
DELETE FROM checkpoints WHERE (game, fold_version) IN (SELECT game, fold_version FROM arrival_tallies);
