-- Who is doing some background work on this club, and until when, in seconds since 1970.
create table leases (work text primary key, holder text not null, expires real not null);

-- The deep look's results. They hold no names, and can be made again from the bodies.
create table looks (
    copy integer primary key references copies on delete cascade,
    model text not null,
    json text not null
);
create table signals (                -- the looks' totals, so that a dossier need not read them
    copy integer not null references copies on delete cascade,
    seat integer not null,
    detector text not null,
    looks integer not null,
    observed integer not null,
    expected real not null,
    variance real not null,
    primary key (copy, seat, detector)
) without rowid;
create table slips (                  -- only where the play was recorded
    copy integer primary key references copies on delete cascade,
    declarer integer not null,
    north integer not null,           -- tricks given away, double dummy; dummy's are declarer's
    east integer not null,
    south integer not null,
    west integer not null
);
