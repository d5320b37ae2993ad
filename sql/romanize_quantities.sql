-- No number or unit comes out as another.
\pset format unaligned
\pset tuples_only on

-- Micro and ohm, in each of their forms
SELECT romanize(U&'250 \00B5g, 9 \03BCmol/L, 47 k\2126, 47 k\03A9');
SELECT romanize('㎂ ㎌ ㎍ ㎕ 40 ㎛ ㎲ ㎶ ㎼ ㏀ ㏁'), romanize(U&'5 \00B5.'), romanize('250 μ g');
SELECT romanize('dBμV ng/μl 5 μμF 5 μг'), romanize('4Ω7, 10 μΩ·cm, 5 Ωm, R (Ω)'), romanize('Ω');

-- The same after upper() and lower(), and close to another Greek letter
SELECT romanize(U&'250 \039CG, 9 \039CMOL/L, 47 k\03C9'), romanize('500 mμ, Ω·μm, 3μ-5μ');

-- The same in Greek text, where units are often typed with Greek look-alikes
SELECT language, romanize('βιταμίνη 250 μg, 10 μΜ, 5 μΑ, 47 κΩ, 1 ΜΩ, αντίσταση 8 Ω', language)
FROM unnest(ARRAY[NULL, 'el']) AS language;

-- Other Greek symbols get their names.
SELECT romanize('β-carotene, 17β-estradiol, TNF-α. NF-κB, 2πr, ΔT, λ = 500 nm, Ω-3'), romanize('Straβe');

-- Greek words, initials, abbreviations and house numbers are no symbols.
SELECT value, romanize(value)
FROM unnest(ARRAY['μέλι, Ωμέγα', U&'Δή\00B5ος \00B5ε', 'Ω Θεέ', 'KATΩ', 'μoυ', 'ύψος 100 μ', '100 μ.',
                  '300 μΧ', 'Ερμού 12β', '12β', 'Γ', 'κ. Smith', 'η Google', 'σ'' αγαπώ',
                  'Γεώργιος Β΄']) AS value;
SELECT romanize('100 μ', 'el'), romanize('β)', 'el');

-- Other signs and units
SELECT romanize('§4'), romanize('§ 4, §§4-5, BGB§4, ¶2'), romanize('1.54 Å, Å i Lofoten, 25 °С, ℏ');
SELECT romanize('5 mÅ, d (Å), N°5, 5 min°, 1‚5'), romanize('STRAβE, TGFβR');
SELECT romanize('CN¥5 JP¥5 ¥5 E£5 GB£5 £5'), romanize('CN¥5 JP¥5 ¥5', 'zh');

-- Exponents, roots and products
SELECT romanize('10⁻³, 2ˣ, 2ⁿ⁺¹, 2ⁿᵈ, 1ˢᵗ, (1+x)⁻¹, 10²·⁵, SO₄²⁻'), romanize('³√8, ⁴√16, x²√2');
SELECT romanize('10⁻¹⁄², 4¹ᐟ², (1+x)², 2³⁄₄');
SELECT romanize('2·10⁵, 2⋅3, 0·5, N·m, 종로1·2가'), romanize('5㎡·7, 2^0·7');

-- Numbers that stand side by side stay apart.
SELECT romanize(U&'1\20641⁄2'), romanize(U&'1\200B3⁄4'), romanize('۱۳۹۰ـ۱۳۹۵'), romanize('12։30');
SELECT romanize('❶❷ 5⓫ 5፲7'), romanize('5😀7', on_unknown => 'drop');

-- A code page may hold just a part of a number or unit.
SELECT value, fit_encoding(value, 'LATIN1'), fit_encoding(value, 'LATIN2')
FROM unnest(ARRAY['10²⁴', '10⁴²', '10⁻³', '10²·⁵', '2³⁄₄', '2³/₄', '½⅓', '⅓½', '㎡½', 'm² ⁴', 'Nº⁴',
                  U&'250 \00B5g', U&'5 \00B5Ω', '25 °С']) AS value;
SELECT fit_encoding('4¹⁄²', 'LATIN1'), fit_encoding('Ω·μm', 'LATIN2');
SELECT fit_encoding('³√8', 'macintosh'), fit_encoding('2ⁿ⁺¹', 'cp437'), fit_encoding('αβα', 'cp437'),
       fit_encoding(U&'Δή\00B5ος, 5 \00B5g', 'ISO_8859_7');

-- No numeral, unit or sign joins the digits around it, or makes a decimal fraction of them.
CREATE TEMPORARY TABLE signs AS
SELECT chr(code) AS sign
FROM (VALUES (x'00A1', x'00BF'), (x'1369', x'137C'), (x'2010', x'2023'), (x'2070', x'209C'),
             (x'20A0', x'20C0'), (x'2100', x'23FF'), (x'2460', x'24FF'), (x'2776', x'2793'),
             (x'3220', x'325F'), (x'3280', x'33FF')) AS blocks (first, last),
     generate_series(first::integer, last::integer) AS code
WHERE chr(code) NOT IN (U&'\00AD', '¸', '‚');

SELECT sign, ascii FROM signs, romanize('5' || sign || '7', 'en') AS ascii
WHERE ascii ~ '^5[0-9]|^5[.,]7';

-- Whichever of two small figures a page holds, the result says the same as romanize's.
WITH figures AS (SELECT regexp_split_to_table('¹²³⁴⁰⁻ⁿ₂₄¼½⅓①⑳㉑㎡⁄', '') AS figure)
SELECT encoding, value, fitted
FROM figures AS a, figures AS b, concat('5', a.figure, b.figure, '7') AS value,
     unnest('{LATIN1,LATIN9,cp437,EUC_KR,SJIS}'::text[]) AS encoding,
     fit_encoding(value, encoding) AS fitted
WHERE romanize(fitted) <> romanize(value)
LIMIT 30;

DROP TABLE signs;
