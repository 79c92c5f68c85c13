"""What a fact check found, from schema.org's ClaimReview."""
