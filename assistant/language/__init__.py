"""Words to intents and replies to words, both driven by config/."""
