## Разбор партии

review-title = Разбор партии { $title }
review-accuracy = { $side }: точность **{ $accuracy }%**
review-clean = Мастер не нашёл ошибок ни у одной из сторон.
review-drift = Явных ошибок не было: перевес накапливался понемногу.
review-empty = В этой партии нет ходов, разбирать нечего.
review-fall = { $verdict }: шансы { $side } падают с { $from }% до { $to }%.
review-deciding = Этот ход решил исход партии.
review-turned = Здесь в партии наступил перелом.
review-none-own = У вас Мастер ошибок не нашёл.
review-strip = { $played }  Лучше { $better }
    .answer = Ответ: { $route }
review-chart = Шансы { $side }, %
    .alt = График шансов { $side }: { $share }% в начале, { $stops }.
    .stop = { $share }% на { $n }-м ходу
    .end = Ход { $n }
verdict-inaccuracy = Неточность
    .count = { $n } { $n ->
        [one] неточность
        [few] неточности
       *[many] неточностей
    }
verdict-mistake = Ошибка
    .count = { $n } { $n ->
        [one] ошибка
        [few] ошибки
       *[many] ошибок
    }
verdict-blunder = Грубая ошибка
    .count = { $n } { $n ->
        [one] грубая ошибка
        [few] грубые ошибки
       *[many] грубых ошибок
    }

## Чем плох ход. Оценка дана за сделавшего ход; его сторона стоит в родительном падеже.

comment-allows = Теперь следует { $line }: { $gain }.
comment-missed = Надо было играть { $line }: { $gain }.
comment-after = После { $line } { $standing }.
comment-now = Теперь { $standing }.
comment-better = { $standing ->
        [winning] К выигрышу вело
        [better] Перевес сохраняло
        [level] Равенство сохраняло
       *[worse] Упорнее было
    } { $route }.
comment-stronger = Сильнее было { $route }.
comment-passed = Явной ошибки в этом ходе нет, но после него дела пошли хуже.
comment-nothing-better = За короткое время Мастер не нашёл хода сильнее, так что причина, возможно, раньше.
standing-winning = у { $side } выигранная позиция
standing-better = у { $side } перевес
standing-level = позиция равная
standing-worse = у { $side } трудная позиция
standing-lost = позиция { $side } проиграна

## Что даёт вариант. Подлежащее — сторона; шашки стоят в винительном падеже.

gain-trades = { $side } жертвуют { $given }{ $ending ->
        [wins] , забирают { $taken } и выигрывают
        [runs] , забирают { $taken } и прорываются в дамки
        [crowns] , забирают { $taken } и проходят в дамки
       *[none] {" "}и забирают { $taken }
    }
gain-takes = { $side } забирают { $taken }{ $ending ->
        [wins] {" "}и выигрывают
        [runs] {" "}и прорываются в дамки
        [crowns] {" "}и проходят в дамки
       *[none] {""}
    }
gain-gives = { $side } жертвуют { $given } и { $ending ->
        [wins] запирают соперника
       *[crowns] проходят в дамки
    }
gain-quiet = { $side } { $ending ->
        [wins] запирают соперника
       *[crowns] проходят в дамки
    }
gain-count = { $n ->
        [1] одну
        [2] две
        [3] три
        [4] четыре
        [5] пять
        [6] шесть
       *[other] { $n }
    }
gain-men = { $n ->
        [1] шашку
        [one] { gain-count } шашку
        [few] { gain-count } шашки
       *[many] { gain-count } шашек
    }
gain-kings = { $n ->
        [one] дамку
        [few] { gain-count } дамки
       *[many] { gain-count } дамок
    }

## Анализ

analysis-title = { $turn } { $standing ->
        [winning] У них выигранная позиция.
        [better] У них перевес.
       *[level] Позиция равная.
        [worse] У них трудная позиция.
        [lost] Их позиция проиграна.
    }
analysis-score = **{ $score }**
analysis-forced = **{ $result ->
        [win] Форсированный выигрыш
       *[loss] Форсированный проигрыш
    }**
analysis-exact = **{ $result ->
        [win] Выигрыш
        [loss] Проигрыш
       *[draw] Ничья
    }** (при точной игре)
analysis-gain = В главном варианте { $gain }.
analysis-key = -# Оценка +1.00 означает, что у { $side } { $variant ->
        [giveaway] заметный перевес
       *[other] перевес примерно в одну шашку
    }. Я считал на { $moves } вперёд.
analysis-over = В этой позиции партия окончена.

## Подсказки

hint-forced = Ход у вас единственный.
hint-combination = Здесь есть комбинация. Ищите жертву.
hint-win = Здесь можно довести партию до победы.
hint-material = Здесь можно выиграть шашку или пройти в дамки.
hint-strong = Комбинации не видно, но один ход явно сильнее остальных.
hint-only = Осторожно: хороший ход здесь только один.
hint-ahead = У вас выигранная позиция, и к победе ведут разные ходы.
hint-behind = Дела плохи: спасения Мастер не видит.
hint-quiet = Позиция спокойная, хороших ходов несколько.
hint-man = Присмотритесь к простой на **{ $square }**.
hint-king = Присмотритесь к дамке на **{ $square }**.
hint-move = Сыграйте `{ $route }`.
hint-takes = Этим ходом { $gain }.
hint-gain = В варианте { $line } { $gain }.

## Темы задач

motif-sacrifice = жертва
motif-turkish-strike = турецкий удар
motif-crowning-in-capture = проход в дамки с боем
motif-breakthrough = прорыв
motif-endgame = окончание
