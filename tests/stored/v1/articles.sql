BEGIN TRANSACTION;
CREATE TABLE articles (
	identifier TEXT NOT NULL, 
	url TEXT, 
	source_domain TEXT, 
	headline TEXT, 
	description TEXT, 
	language TEXT, 
	document_type TEXT NOT NULL, 
	authors JSON NOT NULL, 
	organizations JSON NOT NULL, 
	publisher TEXT, 
	country TEXT, 
	country_code TEXT, 
	nationality TEXT, 
	date_published TEXT, 
	published_at DATETIME, 
	publish_date_estimated BOOLEAN NOT NULL, 
	date_modified TEXT, 
	date_created TEXT, 
	top_image TEXT, 
	images JSON NOT NULL, 
	videos JSON NOT NULL, 
	keywords JSON NOT NULL, 
	links JSON NOT NULL, 
	topics JSON NOT NULL, 
	keyphrases JSON NOT NULL, 
	signals JSON NOT NULL, 
	evidence JSON NOT NULL, 
	article_body TEXT, 
	fandango JSON, 
	PRIMARY KEY (identifier)
);
INSERT INTO "articles" VALUES('ferry','https://www.harbourpost.example/ferry','www.harbourpost.example','Island ferry returns after repairs',NULL,'en','news','["Nora Quist"]','[]','Harbourpost',NULL,NULL,NULL,'2024-03-05T14:20:00+01:00','2024-03-05 13:20:00.000000',0,NULL,NULL,NULL,'[]','[]','[]','["https://talbote.example/faehre"]','[]','[]','[]','{"headline":{"source":"h1","confidence":0.98},"language":{"source":"py3langid","confidence":0.99},"authors":{"source":"byline","confidence":0.9},"publisher":{"source":"domain","confidence":0.4},"datePublished":{"source":"open_graph","confidence":0.9}}','The island ferry will sail again on Monday after three months in the yard, its owners said.

Islanders have relied on a small launch since the autumn, and many have missed work.',NULL);
CREATE TABLE newsprep_schema (
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "newsprep_schema" VALUES('articles',1);
CREATE INDEX ix_articles_language ON articles (language);
CREATE INDEX ix_articles_published_at ON articles (published_at);
CREATE INDEX ix_articles_source_domain ON articles (source_domain);
CREATE INDEX ix_articles_publisher ON articles (publisher);
CREATE INDEX ix_articles_country_code ON articles (country_code);
CREATE INDEX ix_articles_url ON articles (url);
COMMIT;
