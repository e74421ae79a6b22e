pragma application_id = 1262638170;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'kibitz','first_schema','2026-12-29 13:58:54.960815+00:00');
CREATE TABLE agreements (
    id integer primary key,           -- after a merge, the latest stands
    low integer not null references players on delete cascade,
    high integer not null references players on delete cascade,
    system text not null,
    carding text not null
);
CREATE TABLE aliases (
    player integer primary key references players on delete cascade,
    merged_into integer not null references players on delete cascade,
    person integer not null references players on delete cascade  -- where that chain ends
);
CREATE TABLE blind_boards (           -- the key, which does not say whose the other boards were
    file integer not null references blind_files on delete cascade,
    place integer not null,
    theirs integer not null,
    screen integer not null,          -- whether it counted the board towards suspicion
    committee integer,                -- whether it found the board suspicious
    primary key (file, place)
) without rowid;
CREATE TABLE blind_files (
    id integer primary key autoincrement,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    judged_on text                    -- null until its committee's verdicts are entered
);
CREATE TABLE bodies (
    copy integer primary key references copies on delete cascade,
    json text not null                -- the exchange record of docs/formats.md
);
INSERT INTO "bodies" VALUES(1,'{"board":"1","dealer":"S","vulnerable":"None","hands":{"N":"J5.J9864.A753.A6","E":"T972.3.KJ8.KT875","S":"AKQ6.K75.Q62.J42","W":"843.AQT2.T94.Q93"},"players":{"N":"Nettle","E":"Teal","S":null,"W":"Ann Fern"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["H2"],"tricks":9,"score_ns":400,"warnings":[],"ids":{"W":"12"}}');
INSERT INTO "bodies" VALUES(2,'{"board":"5","dealer":"S","vulnerable":"None","hands":{"N":"Q6.J65.952.AK543","E":"JT94.T92.AKJT.87","S":"AK7.AQ874.Q74.T9","W":"8532.K3.863.QJ62"},"players":{"N":"Nettle","E":"Rook","S":null,"W":"Bob Moss"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["S2"],"tricks":9,"score_ns":400,"warnings":[],"ids":{"W":"12"}}');
INSERT INTO "bodies" VALUES(3,'{"board":"9","dealer":"S","vulnerable":"None","hands":{"N":"KQJ6.A64.JT.J743","E":"A974.8.9763.QT65","S":"T2.KQT3.AKQ52.K8","W":"853.J9752.84.A92"},"players":{"N":"Nettle","E":"Rook","S":null,"W":"Bob Moss"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["H2"],"tricks":9,"score_ns":400,"warnings":[],"ids":{"W":"12"}}');
INSERT INTO "bodies" VALUES(4,'{"board":"13","dealer":"S","vulnerable":"None","hands":{"N":"AQ9653.J86..K953","E":"KT72.9742.84.Q82","S":"J8.KQ.AKQJ763.T7","W":"4.AT53.T952.AJ64"},"players":{"N":"Nettle","E":"Bo Ember","S":null,"W":"Cy Flint"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["H3"],"tricks":9,"score_ns":400,"warnings":[],"ids":{"E":"88888888","W":"88888888"}}');
INSERT INTO "bodies" VALUES(5,'{"board":"17","dealer":"S","vulnerable":"None","hands":{"N":"3.K.QT962.AKT953","E":"AKT8742.Q853.7.7","S":"Q6.AJ7.AKJ43.Q86","W":"J95.T9642.85.J42"},"players":{"N":"Nettle","E":"Teal","S":null,"W":"Ed Coal"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["H2"],"tricks":9,"score_ns":400,"warnings":[]}');
INSERT INTO "bodies" VALUES(6,'{"board":"21","dealer":"S","vulnerable":"None","hands":{"N":"6.Q9732.AKJT54.7","E":"AT842.85.Q92.T64","S":"KQJ95.AKJ4.86.K5","W":"73.T6.73.AQJ9832"},"players":{"N":"Nettle","E":"Teal","S":null,"W":"Ed Coal#"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["C2"],"tricks":9,"score_ns":400,"warnings":[]}');
INSERT INTO "bodies" VALUES(7,'{"board":"25","dealer":"S","vulnerable":"None","hands":{"N":"KQJ7.A865.Q92.53","E":"8632.42.854.J874","S":"A5.QT73.KJ73.KQ9","W":"T94.KJ9.AT6.AT62"},"players":{"N":"Nettle","E":"~Mwest","S":null,"W":"Dummy 2#"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["C2"],"tricks":9,"score_ns":400,"warnings":[]}');
INSERT INTO "bodies" VALUES(8,'{"board":"29","dealer":"S","vulnerable":"None","hands":{"N":"AQT54.AKJ84..J43","E":"J973.Q7.QJT832.T","S":"K8.T93.AK4.AK765","W":"62.652.9765.Q982"},"players":{"N":"Nettle","E":null,"S":null,"W":null},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["D5"],"tricks":9,"score_ns":400,"warnings":[]}');
INSERT INTO "bodies" VALUES(9,'{"board":"33","dealer":"S","vulnerable":"None","hands":{"N":"K983.KJT.AKT54.2","E":"72.5432.8763.JT3","S":"AQT6.AQ7.Q92.Q85","W":"J54.986.J.AK9764"},"players":{"N":"Nettle","E":null,"S":null,"W":"Teal"},"auction":["1NT","Pass","3NT","Pass","Pass","Pass"],"contract":"3NT","declarer":"S","play":["C4"],"tricks":9,"score_ns":400,"warnings":[],"event":"\u738b\u5c0f\u660e\u676f"}');
CREATE TABLE copies (
    id integer primary key autoincrement,
    record blob not null,
    digest blob not null,
    current integer not null,
    deal blob not null,
    sound integer not null,
    fullness integer not null,
    result text,
    score_ns integer,
    date text,
    event text,
    seats_known integer not null
);
INSERT INTO "copies" VALUES(1,X'AF586866F7470B189913400D25A4D8A3',X'3085092F82CD08AB13CA76205816682B',1,X'9615437DF330C7EFDE57AE3E85AEDB02',1,3075,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(2,X'A957EB7D1A544D0512D090C44FEC655F',X'94505CB6F8CCAA6BA6E14BCCF7243FFC',1,X'82B630FD7E6987E756BF2ECFDFAAEE03',1,3075,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(3,X'B600E10C018C123612D090C44FEC655F',X'E009F2A107C862EEFE7EC204297A1807',1,X'7D3A70D0841517C87202CF380FCF2003',1,3075,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(4,X'4EFBF463A50A5BE5C2B5259220477AE1',X'CB1FDAB5BEE4AB6A3E4E0D0BFE1475C5',1,X'C3A3A39CEE0900B1BCFFE91275384801',1,3076,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(5,X'5075F8210FEF18AA75DA118EA458677B',X'817E92D1A7F3331B51DA0D42E682486E',1,X'78B1E7D61D8E33CD99B1D3C4C50F7F03',1,3074,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(6,X'61AB8FFA01F7FBDB780D783C9D5D1C02',X'C0303DBDEBC09FFE4E2B7C95C4DE54CB',1,X'F5626F556714ADEE87C523FAEA660803',1,3074,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(7,X'40960FD09E236F5368CDA74EB5B00A04',X'E79B1AECF4B002014F300C8AB88488FA',1,X'C289EC7A60E2FDF7B56F09A08C359C03',1,3074,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(8,X'5F54621718AF926CAB54865A9AF06B8C',X'0CE9DEF634A02D2BECCA2DF00AC186AF',1,X'1FB1AC20972846AC2EF2E45A8DB9CA03',1,3074,'3NT S 9',400,NULL,NULL,1);
INSERT INTO "copies" VALUES(9,X'37CAA5D1B0D578BF127E5493723C909E',X'6C3B317178E6871B2E84F4501AFCF8A3',1,X'6AC5A4A4BB587AA63AAA9AFD0A075800',1,3075,'3NT S 9',400,NULL,'王小明杯',1);
CREATE TABLE digest_levels (          -- only watch and review
    reader text not null,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    level text not null
);
CREATE TABLE digest_marks (
    reader text primary key,
    number integer not null,
    made_at text not null,
    last_copy integer not null,       -- later copies are news
    erasures integer not null         -- how many rows `flagged_erasures` had
);
CREATE TABLE dismissals (
    seating blob primary key,         -- as in `sides`; `entries.Entry` must always hash it alike
    date text not null,
    reason text not null
) without rowid;
INSERT INTO "dismissals" VALUES(X'B0609B4CFB81E0FC366404CE91751E96','2026-12-29','Fouled');
CREATE TABLE erased (key_hash blob primary key) without rowid;
INSERT INTO "erased" VALUES(X'1D6EA7ED0D2DF31A7149C006661DC905');
INSERT INTO "erased" VALUES(X'52AE808C4F232E05CEC2AB4CE5411A61');
INSERT INTO "erased" VALUES(X'5E74A91BA9DA3A882420353D8EBEEEA0');
INSERT INTO "erased" VALUES(X'613729373B948F67EEE8995095862BB7');
INSERT INTO "erased" VALUES(X'79832F57D6903F0B9369390370B01736');
INSERT INTO "erased" VALUES(X'C76D64B4861839996FEB31AF1D347A1A');
INSERT INTO "erased" VALUES(X'D45F30B8C334AFF862529CC11F1E3BA7');
CREATE TABLE flagged_erasures (date text not null);
CREATE TABLE import_copies (
    copy integer not null references copies on delete cascade,
    import integer not null references imports on delete cascade,
    primary key (copy, import)
) without rowid;
INSERT INTO "import_copies" VALUES(1,1);
INSERT INTO "import_copies" VALUES(2,1);
INSERT INTO "import_copies" VALUES(3,1);
INSERT INTO "import_copies" VALUES(4,1);
INSERT INTO "import_copies" VALUES(5,1);
INSERT INTO "import_copies" VALUES(6,1);
INSERT INTO "import_copies" VALUES(7,1);
INSERT INTO "import_copies" VALUES(8,1);
INSERT INTO "import_copies" VALUES(9,1);
CREATE TABLE imports (
    id integer primary key,
    source text not null,
    imported_at text not null,
    date text,                        -- given by the director, for records that have none
    finished integer not null default 0
);
INSERT INTO "imports" VALUES(1,'tangled.jsonl','2026-12-29T13:58:54+00:00',NULL,1);
CREATE TABLE leases (work text primary key, holder text not null, expires real not null);
CREATE TABLE looks (
    copy integer primary key references copies on delete cascade,
    model text not null,
    json text not null
);
CREATE TABLE other_names (            -- unlike the name that their federation id first came with
    copy integer not null references copies on delete cascade,
    player integer not null references players on delete cascade,
    name text not null,
    primary key (copy, player)
) without rowid;
INSERT INTO "other_names" VALUES(2,3,'Bob Moss');
INSERT INTO "other_names" VALUES(3,3,'Bob Moss');
INSERT INTO "other_names" VALUES(4,5,'Cy Flint');
CREATE TABLE players (
    id integer primary key autoincrement,
    key text not null unique,         -- "id:" and a federation id, or "name:" and a folded name
    name text not null,
    folded text not null
);
INSERT INTO "players" VALUES(1,'name:nettle','Nettle','nettle');
INSERT INTO "players" VALUES(2,'name:teal','Teal','teal');
INSERT INTO "players" VALUES(3,'id:12','Ann Fern','ann fern');
INSERT INTO "players" VALUES(4,'name:rook','Rook','rook');
INSERT INTO "players" VALUES(5,'id:88888888','Bo Ember','bo ember');
INSERT INTO "players" VALUES(6,'name:ed coal','Ed Coal','ed coal');
INSERT INTO "players" VALUES(7,'name:ed coal#','Ed Coal#','ed coal#');
INSERT INTO "players" VALUES(8,'name:~mwest','~Mwest','~mwest');
INSERT INTO "players" VALUES(9,'name:dummy 2#','Dummy 2#','dummy 2#');
CREATE TABLE scores (                 -- as collusion/scores.py packs them
    copy integer primary key references copies on delete cascade,
    model text not null,              -- made them; empty until they are made
    north blob not null,
    east blob not null,
    south blob not null,
    west blob not null
);
INSERT INTO "scores" VALUES(1,'cb5c3fa41391',X'0100000040420F0040420F0000000000075D0300E1D5FFFF740000008BE6FDFF262CFCFF4DC9FAFFF9E6F9FF000000000000000000FEFFFF00FCFFFFFFF7FFFF',X'',X'',X'0000000040420F0040420F000000000030B90100FBB4FCFFEFB5000034B8FFFF4E2CFFFF9CA3FDFF33EFF1FF0F38FDFF41F9EBFF22DEFFFFF8BBFFFFBC76FFFF0500000040420F0040420F0000000000C5E702008105060051600200F78FFFFFE3B8FEFFFD70FCFF0963EDFFBBEC03001BAF08002E3D00006A7900002BEF0000');
INSERT INTO "scores" VALUES(2,'cb5c3fa41391',X'0100000040420F0040420F000000000002CB0600B6CD0000D50A00002EA8FFFF3D13FFFF7EDEFDFF15E6FAFFCD580100542B0300CE050000950B00000C170000',X'',X'',X'0000000040420F0040420F000000000090C70500C6A7FAFF3EDF0100B906FFFFFC3EFDFF01E2F8FF4FAFE3FFF1F8010049AA0300E2C8FFFFFB90FFFFB61EFFFF0500000040420F0040420F000000000091280300BED6E4FF07593000D573FFFF8869FEFF13A7FBFF38DEEAFF0F04FAFF4229E1FF79DFFEFFEBA7FDFF9FE2FAFF');
INSERT INTO "scores" VALUES(3,'cb5c3fa41391',X'0100000040420F0040420F0040420F00E31C0A00D8A90600EFE80200E7DD00002A480100952E0100B086FFFF0000000000000000514300007785000065060100',X'',X'',X'0000000040420F0040420F0000000000CE1203004FFCFEFF44110000A0A7FFFF7DFCFEFF0623FDFFEBEAEFFFE1F5FFFF4DC2FFFF99F5FFFF2BEBFFFF3AD6FFFF0500000040420F0040420F00000000001D1F030036F9FEFFAE110000B3A5FFFFEDF6FEFF6C13FDFF33A6EFFF53F5FFFF5EC2FFFF79F5FFFFECEAFFFFBAD5FFFF');
INSERT INTO "scores" VALUES(4,'cb5c3fa41391',X'0100000040420F0040420F0000000000BCD70000B301080086330400AE0DFFFF70E5FDFFC548FCFFBC2AFAFF0000000000000000CF500000F29F000074390100',X'',X'',X'0000000040420F0040420F0000000000D2E60200BC7AFEFFCB2600004C90FFFFD5B9FEFF1374FCFF8A74EDFFB82A04006B5D090066F0FFFFBCE0FFFF37C1FFFF0500000040420F0040420F0000000000945E0300D68CFEFF44230000D46BFFFF2453FEFF386FFBFFE337EAFF3735FCFF71F2E7FF20F1FFFF32E2FFFF28C4FFFF');
INSERT INTO "scores" VALUES(5,'cb5c3fa41391',X'0100000040420F0040420F0000000000EECB0300588901009C2700009164FFFFB77AFEFFBAF0FCFF3B6FFAFF5587FDFFFB68FAFFB10F0000511F0000623E0000',X'',X'',X'0000000040420F0040420F00000000001BF60300FA69FAFF830B02009087FFFF12A1FEFF4D34FCFFAB9FECFFE1F5FFFF4DC2FFFF60C6FFFFE48BFFFF3914FFFF0500000040420F0040420F000000000083D00200C0320000A900000030ADFFFF730CFFFFC34CFDFF9082F0FF53F5FFFF5EC2FFFF080200000F0400001D080000');
INSERT INTO "scores" VALUES(6,'cb5c3fa41391',X'0100000040420F0040420F00000000003BC50000211D0A001FB40600BD17FFFFFFF9FDFF8763FCFF6A32FAFF0000000000000000E265000021C900003A880100',X'',X'',X'0000000040420F0040420F00000000001324000044EA0100883D0000C0FAFFFF36F0FFFFAED0FFFF9180FEFFE1F5FFFF4DC2FFFF9013000007270000AA4D00000500000040420F0040420F0000000000DD790400931C0000360000009C7CFFFF2F82FEFF1EE5FBFFB89CEBFF53F5FFFF5EC2FFFF250100004902000092040000');
INSERT INTO "scores" VALUES(7,'cb5c3fa41391',X'0100000040420F0040420F0000000000164F0900845F02007C5E00008635FCFF6DD0FAFF8F24FAFFD8D6F9FF0000000000000000E8170000A72F0000B05E0000',X'',X'',X'0000000040420F0040420F0040420F00F9FF02006A251C0001EB3300CA7305007D130B005C48110048711700BE5B0B0073CC0F0011160100A519020028F203000500000040420F0040420F0000000000A4CD03000305C6FF7650DC00A3DBFBFF3BECF5FF9498EBFF84DACDFF0000000000000000FF7BFDFF7178FAFF22B6F1FF');
INSERT INTO "scores" VALUES(8,'cb5c3fa41391',X'0100000040420F0040420F0000000000EE510300C062FBFF36650100D9EAFDFFEF30FCFF26CCFAFF4CE7F9FF000000000000000027D0FFFFBD9FFFFF243DFFFF',X'',X'',X'0000000040420F0040420F0040420F000BFC0200A3553E0068A5FE00522207006E2C0D00AACB1200AE8A17000000000000000000C54E0200B54F0400ECAA07000500000040420F0040420F000000000065F903004D66BAFF6A783D01B7F7FCFF4A45F8FFDB56EFFF7EF2D2FF000000000000000019EDFCFFA112F9FF1F08ECFF');
INSERT INTO "scores" VALUES(9,'cb5c3fa41391',X'0100000040420F0040420F000000000080C70800B39BFDFFFA5F0000B5D6FCFFEF38FBFFA94EFAFF8ADAF9FF00000000000000001EE7FFFF17CEFFFF969BFFFF',X'',X'',X'0000000040420F0040420F0040420F005B790000F7C2010010340000369B0100775B040090570A00BF941F00E1F5FFFF4DC2FFFFFF110000E92300007F4700000500000040420F0040420F0000000000BD240400D2CBFFFFB2000000748AFFFF43A9FEFFB948FCFF72DCECFF53F5FFFF5EC2FFFFEAFDFFFFD3FBFFFFA4F7FFFF');
CREATE TABLE server_boards (
    wallet text not null references server_wallets on delete cascade,
    place integer not null,
    json text not null,
    primary key (wallet, place)
);
CREATE TABLE server_channels (
    channel integer primary key,
    wallet text not null references server_wallets on delete cascade,
    place integer not null
);
CREATE TABLE server_log (
    id integer primary key autoincrement,
    at integer not null,
    member integer not null,
    deed text not null,
    unreported integer not null       -- the next digest must tell of it
);
CREATE TABLE server_log_names (
    entry integer not null references server_log on delete cascade,
    place integer not null,
    player integer references players on delete set null,
    primary key (entry, place)
) without rowid;
CREATE TABLE server_posts (
    kind text primary key,
    due integer not null,
    try_at integer not null,
    failures integer not null default 0,
    held text,                        -- why it cannot go out, once the club has been told
    sending_since integer,            -- from then on, it may be in the channel already
    token text,                       -- of the digest that was being sent
    log_entry integer                 -- the last that it told of
);
CREATE TABLE server_problems (
    key text primary key,
    set_at integer not null,
    board text not null,              -- with no names, event or date
    simulation text not null          -- JSON: the headline, tables and notes that voters see
);
CREATE TABLE server_setup (
    id integer primary key check (id = 1),
    choices text,                     -- JSON, or null before the server is set up
    paused_until integer,
    left_at integer                   -- when the bot found that it was no longer in the server
);
CREATE TABLE server_votes (
    problem text not null references server_problems on delete cascade,
    voter blob not null,              -- a hash, which differs from problem to problem
    card integer not null,
    primary key (problem, voter)
) without rowid;
CREATE TABLE server_wallets (
    key text primary key,
    kept_at integer not null,
    boards integer not null,
    bytes integer not null,
    truncated integer not null
);
CREATE TABLE sides (
    copy integer not null references copies on delete cascade,
    side integer not null,
    first integer,                    -- North or East; null for a robot or nobody
    second integer,
    seating blob not null,            -- a hash of the deal and the two names
    system text,                      -- as the record declares it
    primary key (copy, side)
) without rowid;
INSERT INTO "sides" VALUES(1,0,1,NULL,X'996DE6D9A58A39A9CE110FAFD4729B9B',NULL);
INSERT INTO "sides" VALUES(1,1,2,3,X'1C47541788B6C6A791C9E3035C6FE1ED',NULL);
INSERT INTO "sides" VALUES(2,0,1,NULL,X'EA4B502400BA90B53CEEC440DC5D2C04',NULL);
INSERT INTO "sides" VALUES(2,1,4,3,X'73083FEE500298D25EEB9C99981909D6',NULL);
INSERT INTO "sides" VALUES(3,0,1,NULL,X'B7A3B79B91014EA917FE628092BD031C',NULL);
INSERT INTO "sides" VALUES(3,1,4,3,X'773E57D206672DFBB9300D8FFF0D7C8B',NULL);
INSERT INTO "sides" VALUES(4,0,1,NULL,X'673BAAABE31CDF301D55E6E438F6876D',NULL);
INSERT INTO "sides" VALUES(4,1,5,5,X'2225D5B393F920DFA411A7AA24AC7D82',NULL);
INSERT INTO "sides" VALUES(5,0,1,NULL,X'522E224B4CE263F52A65B2F4B01B75D6',NULL);
INSERT INTO "sides" VALUES(5,1,2,6,X'8469F03E0FCED78922B0C14ECA71A2D8',NULL);
INSERT INTO "sides" VALUES(6,0,1,NULL,X'A67D940AC164CF166B5D5DC7A812A2E4',NULL);
INSERT INTO "sides" VALUES(6,1,2,7,X'B0609B4CFB81E0FC366404CE91751E96',NULL);
INSERT INTO "sides" VALUES(7,0,1,NULL,X'DA9E206FBC4B6C5FD50281E4B25F548C',NULL);
INSERT INTO "sides" VALUES(7,1,8,9,X'E47C0FD1CB37B0928C34D8C25B5BAC5F',NULL);
INSERT INTO "sides" VALUES(8,0,1,NULL,X'8896DDBBE554C4EE927A573A72CFE970',NULL);
INSERT INTO "sides" VALUES(8,1,NULL,NULL,X'EE944CBA2A193E72AE2AC62FA5640392',NULL);
INSERT INTO "sides" VALUES(9,0,1,NULL,X'EB92F48C46924E683AE368D89AA0A674',NULL);
INSERT INTO "sides" VALUES(9,1,NULL,2,X'2FC608E73CC221D269D9A509696648B7',NULL);
CREATE TABLE signals (                -- the looks' totals, so that a dossier need not read them
    copy integer not null references copies on delete cascade,
    seat integer not null,
    detector text not null,
    looks integer not null,
    observed integer not null,
    expected real not null,
    variance real not null,
    primary key (copy, seat, detector)
) without rowid;
CREATE TABLE slips (                  -- only where the play was recorded
    copy integer primary key references copies on delete cascade,
    declarer integer not null,
    north integer not null,           -- tricks given away, double dummy; dummy's are declarer's
    east integer not null,
    south integer not null,
    west integer not null
);
CREATE TABLE stale (                  -- whose boards or notes changed after they were weighed
    mark integer primary key autoincrement,
    person integer not null unique
);
CREATE TABLE standings (
    low integer not null,
    high integer not null,            -- 0 for one player, over all partners
    boards integer not null,
    level text not null,
    evidence real not null,
    findings blob not null,
    primary key (low, high)
) without rowid;
INSERT INTO "standings" VALUES(2,0,2,'too-few',0.0,X'');
INSERT INTO "standings" VALUES(2,3,1,'too-few',-4.47389141340700235982e-02,X'6C65616400000000000000000000000001000000000000000000000000000000558847E2E5E9BC3F766417D20200F0BFBFC9A10B0B6AB8BF73696768740000000000000000000000010000000000000000000000000000003A58FFE7305FC83FC55D1844FFFFEF3FE35109D3209A633F');
INSERT INTO "standings" VALUES(2,6,1,'too-few',-3.12853204960219649644e-02,X'6C6561640000000000000000000000000100000000000000000000000000000087A3AB74779DD03F302878AFFFFFEFBFB8E0F360DE25AFBF73696768740000000000000000000000010000000000000000000000000000009B745B22179CC73FF9CF6074F5FAEF3F652DEC065D048EBF');
INSERT INTO "standings" VALUES(2,7,0,'too-few',-4.53522959174739587195e-03,X'');
INSERT INTO "standings" VALUES(3,0,3,'too-few',-8.06415551854038209489e-02,X'6C656164000000000000000000000000030000000000000000000000000000007BDCB75A272EE63F0925400B1149F8BFF04D1584D9A1C4BF73696768740000000000000000000000030000000000000000000000000000004A7EC4AF5843E33F394A1C81917AE9BF7F166C9F6548ABBF');
INSERT INTO "standings" VALUES(3,4,2,'too-few',-0.0437883458329729,X'6C6561640000000000000000000000000200000000000000000000000000000070EB6E9EEA90E23F78DFC6A0F2B3F2BFA89E37DBFDA6B3BF7369676874000000000000000000000002000000000000000000000000000000765089EB1857DA3FA7CBA47EC597F0BF55308DD3CE38ACBF');
INSERT INTO "standings" VALUES(4,0,2,'too-few',0.0,X'');
INSERT INTO "standings" VALUES(5,5,1,'too-few',-1.66739397167284166684e-03,X'6C65616400000000000000000000000001000000000000000000000000000000E29178793A57C83FF0D40A70CDFFEFBFAF76DA3B1F75763F736967687400000000000000000000000100000000000000000000000000000087BF266BD443CC3F1D6B2D691800F0BFD6DDE11BAFE5A2BF');
INSERT INTO "standings" VALUES(6,0,1,'too-few',-3.12853204960219649644e-02,X'6C6561640000000000000000000000000100000000000000000000000000000087A3AB74779DD03F302878AFFFFFEFBFB8E0F360DE25AFBF73696768740000000000000000000000010000000000000000000000000000009B745B22179CC73FF9CF6074F5FAEF3F652DEC065D048EBF');
INSERT INTO "standings" VALUES(7,0,0,'too-few',-4.53522959174739587195e-03,X'');
INSERT INTO "standings" VALUES(8,0,1,'too-few',0.0,X'');
INSERT INTO "standings" VALUES(8,9,1,'too-few',1.97965102597340458778e-01,X'6C6561640000000000000000000000000100000000000000000000000000F03FD731AEB8382AC93FE28E79150000F03FD1DEE87CDBC0D53F736967687400000000000000000000000100000000000000000000000000000037363B527DE7CF3F000000000000F0BFF4524E07F4BAAEBF');
INSERT INTO "standings" VALUES(9,0,1,'too-few',1.97965102597340458778e-01,X'6C6561640000000000000000000000000100000000000000000000000000F03FD731AEB8382AC93FE28E79150000F03FD1DEE87CDBC0D53F736967687400000000000000000000000100000000000000000000000000000037363B527DE7CF3F000000000000F0BFF4524E07F4BAAEBF');
CREATE TABLE twins (                  -- one name in one seat of a record, with an id and without
    player integer not null references players on delete cascade,
    twin integer not null references players on delete cascade,
    primary key (player, twin)
) without rowid;
CREATE TABLE verdicts (
    id integer primary key,
    low integer not null references players on delete cascade,
    high integer references players on delete cascade,
    date text not null,
    verdict text not null,
    text text not null,
    boards integer not null           -- how many they had played by then
);
INSERT INTO "verdicts" VALUES(1,3,4,'2026-12-29','monitor','About Bob',2);
INSERT INTO "verdicts" VALUES(2,2,7,'2026-12-29','cleared','About Ed',1);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX copies_by_deal on copies (deal, record, current, score_ns);
CREATE INDEX superseded on copies (deal, record) where not current;
CREATE INDEX import_copies_by_import on import_copies (import);
CREATE INDEX players_by_name on players (folded);
CREATE INDEX aliases_by_person on aliases (person);
CREATE INDEX aliases_by_target on aliases (merged_into);
CREATE VIEW people as
    select id as player, coalesce(person, id) as person
    from players left join aliases on player = id;
CREATE INDEX sides_by_players on sides (first, second);
CREATE INDEX sides_by_second on sides (second);
CREATE INDEX scores_by_model on scores (model);
CREATE INDEX twins_by_twin on twins (twin);
CREATE INDEX standings_by_high on standings (high);
CREATE VIEW played as
    select id as copy, record, deal, fullness, seats_known,
        coalesce(event, (
            select min(event) from copies other indexed by superseded
            where not other.current and (other.deal, other.record) = (copies.deal, copies.record)
        )) as event,
        coalesce(date, (
            select coalesce(min(every.date), min(imports.date), substr(min(imported_at), 1, 10))
            from (
                select copies.id as copy, null as date
                union all
                select id, date from copies other indexed by superseded
                where not other.current and (other.deal, other.record) = (copies.deal, copies.record)
            ) every cross join import_copies using (copy) cross join imports on imports.id = import
        )) as date
    from copies where current;
CREATE INDEX agreements_by_player on agreements (low);
CREATE INDEX verdicts_by_player on verdicts (low);
CREATE TRIGGER server_erasure after insert on erased
    begin delete from server_wallets; delete from server_problems; end;
CREATE INDEX server_log_names_by_player on server_log_names (player);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('copies',9);
INSERT INTO "sqlite_sequence" VALUES('players',12);
INSERT INTO "sqlite_sequence" VALUES('stale',33);
COMMIT;
