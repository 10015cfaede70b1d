"""The pages behind More settings."""
