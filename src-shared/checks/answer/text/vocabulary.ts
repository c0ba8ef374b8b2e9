// What the grader knows of words. Anything that is not here counts as new matter, which makes a reply less sure.

export const ARTICLES = 'a an the'
export const COPULAS = 'is are was were be been being am has have had do does did'
export const PREPOSITIONS = `of in on at to for from by with as into onto per via under over between during after before
  since until through throughout within across among around near along upon about against without`

/** Each begins a clause. */
export const CONJUNCTIONS = 'and but while whereas although though so because however aber und mais et pero но'

export const ENGLISH = `${ARTICLES} ${PREPOSITIONS} ${COPULAS} and but while whereas although though so because however
  yet this that these those it its there here they their them he she him his her i we us our you your my me will would can
  could should may might must not no or if then than also too just only still what which who whom whose when where why
  how many much out up down off all both each any some such very now right yes sure ok okay well please one`

/** The small words of German, French, Spanish, Portuguese, Italian, Dutch, Russian, Arabic, Hindi, Chinese and Thai. */
export const OTHER_GRAMMAR = `der das den dem des ein eine ist sind es im von um zu hat gibt beträgt lautet wurde und
  aber le la les du de un une est sont il elle y à au en et mais el los las del una fue hay tiene pero o os da é são foi
  em tem lo di della è sono ha het een van zijn в на это и у с но составляет هي هو في है हैं की का के में
  是 的 了 在 为 為 有 共 于 个 名 位 答 案 约 คื อ`

/** Any answer may use these without changing the subject. */
export const NEUTRAL = `total current latest exact official actual real overall final approximate fiscal first
  answer value figure number count amount result newest recent most stand sit
  show shown list display say said state report read give find see seen indicate set according based page site website
  source listing data information today true correct think believe likely appear seem look like itself name call known
  refer term title consider regard use approx rough nearly altogether again back remain become get take make come go
  went put post hit yield achieve carry reach hold contain include consist comprise feature equal calculate compute round provide question mean plain
  fy statement period search confirm check thing kind type time date mr mrs ms dr prof sir famous popular late early
  primary main often always first ever already indeed serve own various several notable key worldwide originate
  attribute occur due done part top letter word phrase song book novel film movie series character band team episode another
  version model world more original stable anymore going offer generate incur boast year end credit referred same position
  app company firm product repository package stock person lie overnight store registry rate
  scale field schedule dashboard sheet behalf hello hi thanks cheers regards reference`

/** Units are compared with the amount, so beside one their names bring in nothing new. */
export const UNITS = `usd eur gbp dollar euro cent month mo yr annual annum week day hour minute second percent point
  degree million billion thousand plan tier user bill paid km kg metre meter mile feet foot ft kb mb gb tb byte min ms s b m c f
  celsius fahrenheit`

/** Past forms that the stemmer would miss, each with its present. */
export const IRREGULAR_VERBS = `laid:lay left:leave lost:lose met:meet sold:sell bought:buy paid:pay won:win wrote:write
  written:write sang:sing sung:sing spoke:speak spoken:speak told:tell sent:send led:lead ran:run built:build cut:cut
  hit:hit fought:fight beat:beat taught:teach brought:bring kept:keep quit:quit spent:spend grew:grow fell:fall
  rose:rise drew:draw flew:fly gave:give given:give chose:choose broke:break began:begin born:born found:find
  stood:stand ate:eat used:use made:make held:hold took:take came:come became:become got:get died:die stole:steal
  sank:sink sunk:sink shown:show worn:wear wore:wear drove:drive driven:drive struck:strike shot:shoot threw:throw
  thrown:throw caught:catch grown:grow drawn:draw flown:fly fallen:fall risen:rise begun:begin chosen:choose
  broken:break stolen:steal eaten:eat taken:take beaten:beat repaid:repay owed:owe froze:freeze children:child`

/** Before a name or a role, each makes it another one. */
export const QUALIFIERS = `new old north south east west northern southern eastern western upper lower great greater
  little san saint equatorial non anti vice deputy assistant acting interim ex second third regional outside other`

/** Things whose names differ by one word or letter. */
export const EXACTING = `plan tier edition language product model table column field branch package file folder command
  class property key option variable parameter setting method`

export const TITLES = `sir dr mr mrs ms prof dame lord president king queen emperor archduke pope admiral general captain
  mount mt lake river`

/** After a name, each only says what kind of thing it is. */
export const CLASSES = `inc ltd llc llp plc corp corporation company co motor gmbh ag group river ocean sea island islands
  mountains mountain desert mount lake language family dynasty empire party team club fc f award awards prize
  project origin season area region people tribe jr`
