# Архив: поиск, дерево ходов и сборники.

archive-empty = Архив пуст. Партии между участниками попадают в него сами, а остальные добавляют организаторы: /сборник добавить.
archive-found = 🗂️ { $n ->
        [one] Найдена { $n } партия
        [few] Найдены { $n } партии
       *[many] Найдено { $n } партий
    }.
archive-none-found = Таких партий в архиве нет.
archive-condition-player = игрок: { $name }
archive-condition-opponent = соперник: { $name }
archive-condition-side = за { $side }
archive-condition-won = победы
archive-condition-drawn = ничьи
archive-condition-lost = поражения
archive-condition-event = турнир: { $name }
archive-condition-position = по позиции
archive-open = Открыть партию
archive-exported = В файле { $n } { $n ->
        [one] партия
        [few] партии
       *[many] партий
    }.
archive-exported-part = Это последние из { $total }: больше в файл не помещается. Чтобы получить остальные, сузьте поиск.
archive-no-player = В архиве нет игрока «{ $text }». Начните вводить имя и выберите из списка.
archive-no-event = В архиве нет турнира «{ $text }». Начните вводить название и выберите из списка.
archive-which-name = «{ $text }» — это { $names }? Выберите из списка.
archive-no-opening = Не понимаю, какой дебют вы ищете: «{ $text }». Начните вводить название и выберите из списка.
archive-bad-date = Не понимаю дату «{ $text }». Укажите год, месяц или день (1950, 05.1950, 17.05.1950) либо промежуток (1947-1950).
archive-no-member = В архиве нет партий этого участника.
archive-on-the-clock = У вас идёт рейтинговая партия с часами, поэтому архив пока закрыт. Загляните, когда доиграете.
archive-game-gone = Этой партии в архиве больше нет.
archive-size = 🗂️ В архиве { $n } { $n ->
        [one] партия
        [few] партии
       *[many] партий
    }, а вмещает он { $limit }.
archive-full = Архив заполнен (предел — { $limit }), поэтому остальные партии не добавлены. Удалите какой-нибудь сборник или попросите владельца бота поднять предел, а затем добавьте файл ещё раз.

explorer-club = 🧭 Партии клуба
explorer-player = 🧭 { $name }: все партии
explorer-player-side = 🧭 { $name }: партии за { $side }
explorer-total = Позиция встречалась в { $n } { $n ->
        [one] партии
       *[other] партиях
    }. Ход { $side }.
explorer-none = В партиях архива эта позиция не встречалась.
explorer-legend = -# Партии · + победы { $first }, = ничьи, − победы { $second }
explorer-rarer = Редкие продолжения
explorer-to-board = На доску
explorer-two-starts = Укажите либо дебют, либо позицию.
explorer-russian-openings = Я знаю дебюты только русских шашек. Для другого вида шашек укажите позицию или ходы.

collection-progress = Добавляю в архив. Обработано партий: { $n }.
collection-removing = Удаляю сборник. Обработано партий: { $n } из { $total }.
collection-added = Сборник { $name }: я добавил в архив { $n } { $n ->
        [one] новую партию
        [few] новые партии
       *[many] новых партий
    }.
collection-known = { $n } { $n ->
        [one] партия уже есть
        [few] партии уже есть
       *[many] партий уже есть
    } в архиве. Повторы не учитываются.
collection-annotated = Из них получили примечания из этого файла: { $n }.
collection-notes-ignored = Партий, в которых остались примечания из другого сборника, а не из этого файла: { $n }. Чтобы заменить их, удалите тот сборник и добавьте файл ещё раз.
collection-assumed = В { $n } { $n ->
        [one] партии
       *[other] партиях
    } не указан вид шашек, и я определил его по записи ходов.
collection-too-big = Файл слишком большой: я принимаю до { $n } МБ. Разделите его на части или обратитесь к владельцу бота.
collection-too-many = В архиве слишком много сборников, предел — { $limit }. Удалите один из них или добавьте файл в уже существующий.
collection-none = Сборников пока нет. Их добавляют организаторы: /сборник добавить.
collection-line = - { $name }: { $n } { $n ->
        [one] партия
        [few] партии
       *[many] партий
    }
collection-unknown = Сборника «{ $text }» нет. Все сборники покажет /сборник список.
collection-not-yours = Пополнить или удалить этот сборник может только тот, кто его создал, модератор или участник с ролью организатора.
collection-confirm = Удалить сборник { $name }? В нём { $n } { $n ->
        [one] партия
        [few] партии
       *[many] партий
    }. Те, что сыграны на этом сервере или есть в других сборниках, останутся, но без примечаний из этого сборника.
collection-removed = Я удалил сборник { $name } и вместе с ним { $n } { $n ->
        [one] партию
        [few] партии
       *[many] партий
    }.
button-remove-collection = Удалить сборник
review-opening = Дебют: { $name }

command-archive = архив
    .about = Найти партии в архиве этого сервера и скачать их
option-archive-player = игрок
    .about = Участник сервера или игрок из сборника
option-archive-opponent = соперник
    .about = Против кого сыграны партии
option-archive-side = цвет
    .about = За какой цвет он играл
option-archive-result = результат
    .about = Результат игрока или того, кто играл с соперником; без них — указанного цвета или начинающего
option-archive-event = турнир
    .about = Турнир или матч
option-archive-date = дата
    .about = Год, месяц, день или промежуток, например 1950, 17.05.1950 или 1947-1950
option-archive-opening = дебют
    .about = Дебют русских шашек
option-archive-fen = позиция
    .about = Позиция, которая встретилась в партии
option-archive-variant = вид
    .about = Искать только в этом виде шашек
command-explore = дерево
    .about = Дерево ходов: какие продолжения встречались в партиях архива и чем они кончались
option-explore-fen = позиция
    .about = Позиция; по умолчанию начальная
option-explore-player = игрок
    .about = Считать только партии этого участника или игрока из сборника
option-explore-side = цвет
    .about = Считать только партии, в которых он играл за этот цвет
option-explore-opening = дебют
    .about = Начать с этого дебюта русских шашек
command-collection = сборник
    .about = Сборники партий в архиве этого сервера
command-collection-add = добавить
    .about = Добавить в архив партии из файла PDN (для организаторов)
command-collection-list = список
    .about = Показать сборники и размер архива
command-collection-remove = удалить
    .about = Удалить сборник из архива (для организаторов)
option-collection-name = название
    .about = Название сборника
option-collection-variant = вид
    .about = Вид шашек для партий, в тегах которых он не указан
choice-won = Победа
choice-drawn = Ничья
choice-lost = Поражение
