## Разбор партии

review-title = Разбор партии { $title }
review-accuracy = { $side }: точность **{ $accuracy }%**
review-clean = Мастер не нашёл ошибок ни у одной из сторон.
review-drift = Явных ошибок не было: перевес накапливался понемногу.
review-empty = В этой партии нет ходов, разбирать нечего.
review-fall = { $verdict }: шансы { $side } падают с { $from }% до { $to }%.
review-legend = На диаграммах: жёлтая стрелка — сделанный ход, кольца — лучший ход, стрелки с номерами — вариант.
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

## Чем плох ход. Оценка дана за сделавшего ход и согласована со словом «позиция».

comment-allows = На это есть ответ `{ $line }`, который { $gain }.
comment-missed = Упущен вариант `{ $line }`, который { $gain }.
comment-after = После `{ $line }` позиция { $standing }.
comment-now = Теперь позиция { $standing }.
comment-better = А после `{ $route }` — { $standing }.
comment-instead = После `{ $route }` получалась { $standing } позиция.
comment-stronger = Сильнее было `{ $route }`.
standing-winning = выигранная
standing-better = выгодная
standing-level = равная
standing-worse = трудная
standing-lost = проигранная

## Что даёт вариант. Подлежащее — сам вариант; шашки стоят в винительном падеже.

gain-trades = отдаёт { $given }{ $ending ->
        [wins] , забирает { $taken } и выигрывает партию
        [runs] , забирает { $taken } и открывает дорогу в дамки
        [crowns] , забирает { $taken } и проводит дамку
       *[none] {" "}и забирает { $taken }
    }
gain-takes = забирает { $taken }{ $ending ->
        [wins] {" "}и выигрывает партию
        [runs] {" "}и открывает дорогу в дамки
        [crowns] {" "}и проводит дамку
       *[none] {""}
    }
gain-gives = отдаёт { $given } и { $ending ->
        [wins] запирает соперника
       *[crowns] проводит дамку
    }
gain-quiet = { $ending ->
        [wins] запирает соперника
       *[crowns] проводит дамку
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
gain-men = { gain-count } { $n ->
        [one] шашку
        [few] шашки
       *[many] шашек
    }
gain-kings = { $n ->
        [one] дамку
        [few] { gain-count } дамки
       *[many] { gain-count } дамок
    }

## Анализ

analysis-title = { $side } ходят, позиция у { $of } { $standing }.
analysis-score = **{ $score }** (глубина { $depth })
analysis-forced = **{ $result ->
        [win] Форсированный выигрыш
       *[loss] Форсированный проигрыш
    }** (глубина { $depth })
analysis-exact = **{ $result ->
        [win] Выигрыш
        [loss] Проигрыш
       *[draw] Ничья
    }** (точно, по эндшпильной базе)
analysis-gain = Лучший вариант { $gain }.
analysis-over = В этой позиции партия окончена.

## Подсказки

hint-forced = У вас только один возможный ход.
hint-combination = Здесь есть комбинация. Поищите, что отдать.
hint-win = Здесь можно закончить партию.
hint-material = Здесь можно выиграть материал или пройти в дамки.
hint-strong = Комбинации не видно, но один ход явно сильнее остальных.
hint-only = Осторожно: один ход здесь явно лучше всех остальных.
hint-ahead = Ваша позиция выиграна, и к цели ведёт не один ход.
hint-behind = Позиция у вас плохая, и спасения Мастер не видит.
hint-quiet = Ничего особенного здесь нет: годится не один ход.
hint-man = Присмотритесь к шашке на **{ $square }**.
hint-king = Присмотритесь к дамке на **{ $square }**.
hint-move = Сыграйте `{ $route }`.
hint-takes = Этот ход { $gain }.
hint-gain = Вариант `{ $line }` { $gain }.

## Темы задач

motif-sacrifice = жертва
motif-turkish-strike = турецкий удар
motif-crowning-in-capture = превращение в дамку во время боя
motif-breakthrough = прорыв
motif-endgame = эндшпиль
