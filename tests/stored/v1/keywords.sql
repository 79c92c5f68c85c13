BEGIN TRANSACTION;
CREATE TABLE keywords (
	domain TEXT NOT NULL, 
	period TEXT NOT NULL, 
	term TEXT NOT NULL, 
	phrase TEXT NOT NULL, 
	pos TEXT NOT NULL, 
	tfidf DOUBLE NOT NULL, 
	mentions INTEGER NOT NULL, 
	period_mentions BIGINT NOT NULL, 
	PRIMARY KEY (domain, period, term)
);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','autumn','autumn','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','ferry','ferry','NOUN',1.33333333333333331482e-01,2,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','island','island','NOUN',1.33333333333333331482e-01,2,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','islander','islanders','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','islandferry','island ferry','NOUN NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','islandferryreturn','island ferry returns','NOUN NOUN NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','launch','launch','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','owner','owners','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','repair','repairs','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','return','returns','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','smalllaunch','small launch','ADJ NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','work','work','NOUN',6.66666666666666657414e-02,1,15);
INSERT INTO "keywords" VALUES('harbourpost.example','2024-03','yard','yard','NOUN',6.66666666666666657414e-02,1,15);
CREATE TABLE newsprep_schema (
	name TEXT NOT NULL, 
	version INTEGER NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "newsprep_schema" VALUES('keywords',1);
CREATE INDEX ix_keywords_period ON keywords (period);
COMMIT;
