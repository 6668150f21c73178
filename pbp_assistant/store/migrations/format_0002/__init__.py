"""From format 0001 to 0002. It works on plain JSON, so that later changes to the game's types leave it as it is."""
