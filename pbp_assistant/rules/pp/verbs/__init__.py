"""The tags of Prowlers & Paragons."""
