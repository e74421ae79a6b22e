create table settings (name text primary key, value text not null);

create table imports (
    id integer primary key,
    source text not null,
    imported_at text not null,
    date text,                        -- given by the director, for records that have none
    finished integer not null default 0
);

-- A record is a deal, its seated names and its auction. Every differing copy of it is kept, so
-- that withdrawing an import can bring back the copy that it had replaced.
create table copies (
    id integer primary key,
    record blob not null,
    digest blob not null,
    current integer not null,
    deal blob not null,
    sound integer not null,
    fullness integer not null,
    result text,
    date text,
    seats_known integer not null,
    model text not null,              -- made this copy's scores
    unique (record, digest)
);
create table bodies (
    copy integer primary key references copies on delete cascade,
    json text not null                -- the exchange record of docs/formats.md
);
create table import_copies (
    copy integer not null references copies on delete cascade,
    import integer not null references imports on delete cascade,
    primary key (copy, import)
) without rowid;
create index import_copies_by_import on import_copies (import);

create table players (
    id integer primary key,
    key text not null unique,         -- "id:" and a federation id, or "name:" and a folded name
    name text not null
);
create table aliases (
    player integer primary key references players on delete cascade,
    merged_into integer not null references players on delete cascade,
    person integer not null references players on delete cascade  -- where that chain ends
);
create index aliases_by_person on aliases (person);
create view people as
    select id as player, coalesce(person, id) as person
    from players left join aliases on player = id;
create table erased (key_hash blob primary key) without rowid;

-- All that follows can be rebuilt from the bodies.
create table sides (
    copy integer not null references copies on delete cascade,
    side integer not null,
    first integer,                    -- North or East; null for a robot or nobody
    second integer,
    primary key (copy, side)
) without rowid;
create index sides_by_players on sides (first, second);
create table other_names (            -- unlike the name that their federation id first came with
    copy integer not null references copies on delete cascade,
    player integer not null references players on delete cascade,
    name text not null,
    primary key (copy, player)
) without rowid;
create table scores (
    copy integer not null references copies on delete cascade,
    seat integer not null,
    detector text not null,
    terms blob not null,              -- little-endian 32-bit integers
    primary key (copy, seat, detector)
) without rowid;
create table pairs (
    low integer not null,
    high integer not null,
    boards integer not null,
    stale integer not null,           -- its boards changed after its tallies were made
    primary key (low, high)
) without rowid;
create index stale_pairs on pairs (low, high) where stale;
create table tallies (
    low integer not null,
    high integer not null,
    actor integer,                    -- null when the record cannot say which of the two acted
    detector text not null,
    sums blob not null,               -- little-endian 64-bit integers
    foreign key (low, high) references pairs on delete cascade
);
create index tallies_by_pair on tallies (low, high);
