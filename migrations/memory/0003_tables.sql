CREATE TABLE `done` (
	`work` text PRIMARY KEY NOT NULL
);
