-- What directors have said, which cannot be rebuilt. It refers to players and deals, never to
-- scores or copies. `high` is null for a single player. Dates are as in 2026-03-17.
create table agreements (
    id integer primary key,           -- after a merge, the latest stands
    low integer not null references players on delete cascade,
    high integer not null references players on delete cascade,
    system text not null,
    carding text not null
);
create index agreements_by_player on agreements (low);
create table verdicts (
    id integer primary key,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    date text not null,
    verdict text not null,
    text text not null,
    boards integer not null           -- how many they had played by then
);
create index verdicts_by_player on verdicts (low);
create table dismissals (
    seating blob primary key,         -- as in `sides`; `entries.Entry` must always hash it alike
    date text not null,
    reason text not null
) without rowid;

create table blind_files (
    id integer primary key autoincrement,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    judged_on text                    -- null until its committee's verdicts are entered
);
create table blind_boards (           -- the key, which does not say whose the other boards were
    file integer not null references blind_files on delete cascade,
    place integer not null,
    theirs integer not null,
    screen integer not null,          -- whether it counted the board towards suspicion
    committee integer,                -- whether it found the board suspicious
    primary key (file, place)
) without rowid;

-- What each reader of digests was last told.
create table digest_marks (
    reader text primary key,
    number integer not null,
    made_at text not null,
    last_copy integer not null,       -- later copies are news
    erasures integer not null         -- how many rows `flagged_erasures` had
);
create table digest_levels (          -- only watch and review
    reader text not null,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    level text not null
);
-- One row for each player who was erased while at watch or review.
create table flagged_erasures (date text not null);
