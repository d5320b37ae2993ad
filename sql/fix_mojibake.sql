-- fix_mojibake(). The cases are model-labelled. test/unit/mojibake_test.c has the property tests.
\pset format unaligned
\pset tuples_only on

SELECT fix_mojibake(value) FROM unnest(ARRAY[
	'CafÃ©', 'Café or CafÃƒÂ©', U&'\00C3\0081lvaro', 'РњРѕСЃРєРІР°', U&'it\0092s', '“IRMÃ” e NÃO', '']) AS value;

-- In these lists, "|" ends a value, and "~" stands for a no-break space.
CREATE FUNCTION pg_temp.listed(list text) RETURNS SETOF text LANGUAGE sql AS $$
	SELECT replace(btrim(value, E'\n\t'), '~', U&'\00A0') FROM string_to_table(rtrim(list, E'|\n'), '|') AS value
$$;
CREATE FUNCTION pg_temp.show(list text) RETURNS SETOF text LANGUAGE sql AS $$
	SELECT replace(format('[%s] [%s]', value, fix_mojibake(value)), U&'\00A0', '~')
	FROM pg_temp.listed(list) AS value
$$;

-- Each page, also for one character alone, and several times over
SELECT pg_temp.show('
	Ĺ‚ĂłdĹş|MГјller|Caf√©|K√∂ln|7¬∫|Malm├╢|3┬║|Â®|Â£5|â†’|æ–‡å­—|5 Î¼g|Î±-helix|Ä°zmir|ðŸ˜€|ï»¿"id"|
	–ò–≤–∞–Ω|DUĹ~AN|VÃµru|√§r|ÃƒÂ¢Ã¢â€šÂ¬Ã¢â€žÂ¢s|NuÃ…Â¡a|');

-- The other six pages. Where two pages give different letters equally well, the value stays.
SELECT pg_temp.show('
	BĂźro in KĂśln|ma mÃšre|Ğ~Ğ¾Ğ¼Ğ°|KĆ¶ln|S├©ren|dobrĂĄ kĂĄva|BĂźro|EspaĂąa|SunÄŤana|ErtaÅŸ|');

-- A part of a value. That takes more evidence, and the correct words stay.
SELECT pg_temp.show('
	Привет РјРёСЂ|BahÃ§e, Adıyaman|“CafÃ©”|東京CafÃ©|ProszÄ™ czekać|CafÃ© NESCAFÉ®|CafÃ© Fuß…|
	CafÃ© IRMÃ DELE|CafÃ© 2 × 3|VOJTĚŠKA NovĂˇk|Café or CafÃƒÂ©, РњРѕСЃРєРІР°|');

-- Through a page beyond the twelve, some words have a sequence of one of them. None is mended, so
-- that naming the page brings the whole value back.
SELECT page, fix_mojibake(garbled) = garbled AS stays, fix_mojibake(garbled, page)
FROM (VALUES ('Erg├╝l Tongu├з', 'cp866'), ('Ph├╣ng Quс╗│nh', 'cp866'), ('Ho├áng HĂ░Ăíng', 'cp852'),
             ('à¤‰à¤®à¥‡à¤¶ à¤¸à¤؟à¤‚à¤¹', 'WIN1256'), ('ë§ˆى±„ë¹ˆ', 'WIN1256'),
             (U&'\03B4\038A\008E \03B6\009D\009C', 'WIN1253')) AS cases (garbled, page);

-- A no-break space that became a space. It stays where it may be the only one between two words.
SELECT pg_temp.show('
	voilÃ  le travail|voilÃ |Price:Â 5|5Â km|BonjourÂ !|Ð Ð¾Ð¼Ð°|Î Î¬Ï„Ï…|ðŸ˜ |
	voilÃ le travail|pÃ gina|prÃªt Ã s''endormir|dÃ©jÃ Ã©crit|');

-- A byte that Windows-1252 leaves undefined is guessed only where it closes a quotation.
SELECT pg_temp.show('â€œaâ€ b|â€œaâ€� b|â€œaâ€|â€œaâ€?|5â€ nail|CafÃ© Ã�lvaro|æ—¥æœ¬ã?®å±±|Ð˜Ð²Ð°Ð|');

-- Windows-1252 read as Latin-1, also beside letters that would make a sequence with it. It stays
-- where that would explain all of the value.
SELECT fix_mojibake(value) FROM unnest(ARRAY[
	U&'\0093IRM\00C3\0094', U&'\0084Fu\00DF\0093', U&'5 \0080', U&'it\00C2\0092s',
	U&'It\00E2\0080\0099s']) AS value;
SELECT fix_mojibake(value) = value FROM unnest(ARRAY[U&'CAF\00C9\0085', U&'Ku\00C9\0097in']) AS value;

-- Correct text that looks garbled to a simpler method. None of it may change.
SELECT count(*), array_agg(value) FILTER (WHERE fix_mojibake(value) <> value) FROM pg_temp.listed('
	“IRMÃ” e NÃO|MAÇÃ… E AMANHÃ…|AMANHÃ…|IRMÃ – SÃO JOÃO|IRMÃ~MAIS VELHA|A IRMÃ DELE|MAÇÃ®|
	IRMÃ”|IRMÃ»|IRMÃ’S|LÃ—ALGODAO|XÃ AN PHU|ĐÃ~XONG|HÂLÂ…|HÂLÂ BURADA|«~CAFÉ~»|LIBERTÉ~!|
	ÉTÉ…|NESCAFÉ®|NESCAFÉ™ Gold|JOSÉ’S BAR|JOSÉ´S|CAFÉ•BAR|OÙ~?|„GRÜß“|„Spaß“|»Fuß«|groß…|
	Gruß~Anna|Fuß‘|weiß®|Maß²|Straße~1|MENÜ»|HYVÄ”|”PÅ”|PÅ~VÄG|SÅ…|UMEÅ–LULEÅ|MÄKELÄ†|Å~leve|
	A–Å|Ä–Ö|12~Å²|35 Å³|1.5 Å–2 Å|5 Å±0.1|Ø~12|Ø½"|Ø¾ inch|Ø±0.05|3×½|2~×~3|2 ×£5|4×¼|
	10×–20×|90°×½|VIÐ…|ÞAÐ“|AÐ~VERA|PERÚ”|AQUÍ…|SÍ¡|“Ñ”|«Ã»|À Á Â Ã Ä Å|
	The letter Ã is Portuguese|ÚŽAS|Úžasný|Úštěk|VÝŠKA|Výška|LÍŠKA|TĚŽKÝ|PĚŠÍ|MŮŽE|ČŠ|DĚŤ|
	KNÍŽE|RÓŻA|Różany|PÓŁ|PÓŹNO|CZĘŚĆ|MĘŻCZYZNA|WĘŻE|ÓŚ|KÄŠI|píšťala|váš…|náš“|máš~čas|píšš|
	běžší|bláž»|café…”|café~»|é~–~sim|voilà~»…|déjà~–~vu|là…»|è~«bello»|está…”|på~“x”|
	Brontë…”|olé™®|Рівне|Ріо|Сіль|Сім|Сі|Ні|Ці|Рі|Її|Від|Ві|Гі|ВІН|ВІД|СІЛЬ|РІК|ДІМ|НІ|ВЁЗ|
	СЁМА|Сёма|Всё|Её|ЕЁ|ЕЎРОПА|Еўропа|ПЕЋ|МЕЂУ|ДЊЕПАР|ЗЕМЉА|В~Москве|С~уважением|«В»|
	«ИВАНОВ»|10~кВ·А|220 В±10%|220 В~AC|витамин С™|25 °С…|Т°|И…|В…|О№5|в~«Мире»|и~—~всё|
	в~№~5|её…|дії|бії»|мёд|ж…»|┌─┬─┐|├─┼─┤|├┤|┌┬┐|╔═╗|╚═╝|═╣|│a├─┤b│|█▓▒░|██░░ 50%|└─é|├─ñu|
	──┤|√π|√∞|2√π|√∫|≈π|≈∞|≈±5|≈£5|∆µ|∆π|a—à|l’été|l’à-propos|«É»|«été»|“é”|–é isso|—Ça va|
	—Él dijo|—¿Qué?|mot—été|and—über|…à suivre|…é|’é|d’Éric|‘Ü’|5 µΩ|Ω±5%|α≤β|π≈3|Σ±σ|ВІД~AB|
	ТІРІ|КІШІГІРІМ|ТІРІЛІГІНІҢ|├┤├┤├┤|ТІВІ|WYNEB Â’I BEN|MYND Â CHI|iPhone 220 В±10% от сети|Visa, МІР|Kyiv Ні|Lviv (Ві)|
	size Сі|Сім / seven|Дії (actions)|Windows В|ok Её|Model В–200|Vitamin В¹|Type В» test|
	20 µm–30 µm|5 µ±σ|Ăştia|ĂŞTIA|ORĂŞEL|PĂŞUNE|Ăsta|Âşık|ÂŞIK VEYSEL|Îşi|ÎŞI|Îţi|ÇŞ|ÖŞÜR|
	Üşümek|ÜŞÜMEK|DÜŞ|GÜŞ|Öşür|İŞ|Óśmy|ÉŞ|Úľ|ÚĽ|KÔŠ|VÔĽA|ÄŽ|ÖŠ|RÓŻ|ÓŻ|MĘŻ|KSIĘŻNA|CIĘŻAR|CÓŻ|
	ŘŠ|KŘÍŽ|PŘÍŠTÍ|KŮŽE|VĚŽ|SPÍŠ|MÁŠ|TÉŽ|RÝŽE|█▓█▓█▓█▓█▓█▓|█░█░█░█░ 50% done|█▒█░█▓█░█▒|
	║▌║█║▌│█│║▌║▌█║|█│█│█║█│ Original|╔╗╔╗╔╗|╚╝╚╝╚╝|╠╣╠╣|┌┐┌┐┌┐|─┤├─┤├─|█░ loading|
	█▓ news █▓|▄░▀░▄░|═╗ title|─┐ top|─░─░─░─░|× × × × × ×|В В В В|Å Å Å|
	ГРAДЊA ГРАДИЛИШТЕ|AНЂEO БAJКA|St®è£† §håÐøw|®afaÊ£ HÊïÐen®ei©h|pipe\tВідкрити|
	220В±10%|USВ~cable|no sofá´´|angle ∆° = 5|«HÂLÂ»|YAPAY ZEKÂ®|MAÇÃ©|DĹŽKA|MÍ­NIM|SÍ¡|está»¡|
	10kВ±5%|ACВ±10%|USВ®|USВ©2020|USВ№5|NIKЕ®|CAFЕ~BAR|MiВ~free|12В·А|24В~DC|Ø½in|4×½in|Å·s|
	A≈πr²|x≈±5|x≈±y|SNR≈∞|error≈±5%|cost≈£5|≈£m|a√π|T≈°C|∆°C|y≈∫f|f≈∑xi|≈µm|2÷π|è~€5|[Á À Â É È Ê Í Ì Î Ó Ò Ô]|3√π|Δ°x|
	Ф№2|Ш№3|ƒ°|ƒ∞|У©2020|AŠ©|─é|') AS value;

SELECT fix_mojibake(value) = value FROM unnest(ARRAY[U&'PO\0160\00ADTA']) AS value;

-- A word in capitals may end in a letter that makes a sequence with the punctuation after it.
SELECT count(*), array_agg(value) FILTER (WHERE fix_mojibake(value) <> value)
FROM pg_temp.listed('IRMÃ|PONTA PORÃ|MAÇÃ|ÓRFÃ|CAUÃ|UMEÅ|KESÄ|CAFÉ|MASĂ|PIÙ') AS word,
     pg_temp.listed('–SP|– SP|–|–2024|—E ELA|…|…E ELA|•SP|·SP|~SP|’S|´S BAR|”|»|›|®|™|†|²|°') AS mark,
     concat('Rua 3, ', word, mark) AS value;

-- So such a word is mended only if the value shows other damage.
SELECT pg_temp.show('KÃ–LN|INTELÂ®|MALMÃ–|VÃ¤xjÃ¶, MALMÃ–|');

-- With the page named, nothing is weighed, and what is no sequence stays.
SELECT replace(format('[%s] %s [%s]', value, page, fix_mojibake(value, page)), U&'\00A0', '~')
FROM (VALUES ('MALMÃ–, Å’uvre, café', 'WIN1252'), (U&'\00C5\00A0koda', 'latin1'), ('dobrĂĄ kĂĄva', 'LATIN2'),
             ('dobrĂĄ kĂĄva', 'WIN1250'), ('CafÃƒÂ©', 'cp1252'), ('CafÃ© Ã?lvaro 5Â km', 'WIN1252'),
             ('п°п╬я│п╨п╡п╟', 'KOI8-R'), ('µ£ê μ£ê', 'cp437'), ('浣犲ソ', 'GBK'), ('a浣犲ソ鍚? 中文', 'GBK'),
             ('縺薙ｓ縺ｫ縺｡縺ｯ', 'SJIS'), ('Caf챕', 'EUC_KR'), ('慃썦₩', 'UTF-16LE'), ('CafÃ©', 'UTF8'),
             ('CafÃ©', 'ISO-2022-JP'), ('', 'WIN1252')) AS cases (value, page);

-- A C1 control stands for a byte that the page lacks, and for no other.
SELECT fix_mojibake(U&'\00C3\0081lvaro', 'WIN1252'), fix_mojibake(U&'\00C3\0089', 'WIN1252') = U&'\00C3\0089';

-- An overlong form, a surrogate and a number beyond Unicode are not valid UTF-8.
SELECT bool_and(fix_mojibake(value, 'LATIN1') = value)
FROM unnest('{c0af, e080af, eda0bd, f08080af, f4908080, f880808080}'::text[]) AS hex,
     convert_from(decode(hex, 'hex'), 'LATIN1') AS value;

-- Through any page, whatever could be read comes back.
SELECT page, count(*) > 10 AS is_tried, count(*) FILTER (WHERE fix_mojibake(garbled, page) <> value) AS wrong
FROM unnest('{WIN1252, WIN1257, WIN874, LATIN2, macintosh, cp850, cp866, cp037, GBK, GB18030, BIG5, UHC,
              UTF-16BE}'::text[]) AS page,
     generate_series(161, 60000, 13) AS code,
     concat('ab', chr(CASE WHEN code BETWEEN 55296 AND 57343 THEN code + 70000 ELSE code END), 'é', chr(19968 + code % 999)) AS value,
     LATERAL (SELECT CASE WHEN is_decodable(utf8, page) THEN decode_text(utf8, page) END
              FROM convert_to(value, 'UTF8') AS utf8) AS misread (garbled)
WHERE garbled IS NOT NULL
GROUP BY page ORDER BY page COLLATE "C";

SELECT fix_mojibake('x', 'nowhere');
\echo :SQLSTATE

-- Time is linear, also where sequence follows sequence and none is mended.
SET statement_timeout = '60s';
SELECT fix_mojibake(repeat(piece, 200000)) = repeat(fix_mojibake(piece), 200000)
FROM unnest(ARRAY['× ', 'é', 'CafÃ© ', 'РњРѕСЃРєРІР°', 'ë CafÃ© ', '█▓', 'ë IRMÃ” ']) AS piece;
SELECT fix_mojibake(value, 'GBK') = value
FROM decode_text(convert_to('你' || repeat('é', 500000), 'UTF8') || '\xb0'::bytea, 'GBK') AS value;
