BEGIN TRANSACTION;
CREATE TABLE crawl_files (
	folder TEXT NOT NULL, 
	name TEXT NOT NULL, 
	size BIGINT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (folder, name)
);
CREATE TABLE crawl_pages (
	"key" BIGINT NOT NULL, 
	site TEXT NOT NULL, 
	url TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	depth INTEGER NOT NULL, 
	promise DOUBLE NOT NULL, 
	state TEXT NOT NULL, 
	asked_at DOUBLE NOT NULL, 
	failed_rounds INTEGER NOT NULL, 
	is_stored BOOLEAN NOT NULL, 
	etag TEXT, 
	modified TEXT, 
	marks JSON NOT NULL, 
	PRIMARY KEY ("key")
);
CREATE TABLE crawl_rounds (
	folder TEXT NOT NULL, 
	started DOUBLE, 
	PRIMARY KEY (folder)
);
CREATE TABLE newsprep_schema (
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "newsprep_schema" VALUES('catalog',1);
CREATE TABLE sites (
	site TEXT NOT NULL, 
	starts JSON NOT NULL, 
	state TEXT NOT NULL, 
	redirected_to TEXT, 
	found_on TEXT, 
	last_visit DATETIME, 
	not_before DATETIME, 
	pages INTEGER NOT NULL, 
	language TEXT, 
	address TEXT, 
	hosting_country TEXT, 
	asn BIGINT, 
	network TEXT, 
	faults JSON NOT NULL, 
	PRIMARY KEY (site)
);
INSERT INTO "sites" VALUES('harbourpost.example','["//harbourpost.example/"]','new',NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,NULL,'{}');
CREATE INDEX ix_crawl_pages_site ON crawl_pages (site);
COMMIT;
