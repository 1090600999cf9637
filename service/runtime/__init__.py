"""What every part of a running node uses: settings, metrics, background work and pacing."""
