<?php

// Stores, queries and changes a small library's catalogue with Doctrine's ORM on in-memory SQLite.

declare(strict_types=1);

use Doctrine\Common\Collections\ArrayCollection;
use Doctrine\Common\Collections\Collection;
use Doctrine\DBAL\DriverManager;
use Doctrine\ORM\EntityManager;
use Doctrine\ORM\Mapping as ORM;
use Doctrine\ORM\ORMSetup;
use Doctrine\ORM\Tools\SchemaTool;
use Symfony\Component\Cache\Adapter\ArrayAdapter;

error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require 'Doctrine/ORM/autoload.php';
require 'Symfony/Component/Cache/autoload.php';

#[ORM\Entity]
class Author
{
    #[ORM\Id, ORM\Column, ORM\GeneratedValue]
    public ?int $id = null;

    /** @var Collection<int, Book> */
    #[ORM\OneToMany(targetEntity: Book::class, mappedBy: 'author', cascade: ['persist'])]
    public Collection $books;

    public function __construct(#[ORM\Column] public string $name)
    {
        $this->books = new ArrayCollection();
    }
}

#[ORM\Entity]
class Book
{
    #[ORM\Id, ORM\Column, ORM\GeneratedValue]
    public ?int $id = null;

    public function __construct(
        #[ORM\ManyToOne(inversedBy: 'books')] public Author $author,
        #[ORM\Column] public string $title,
        #[ORM\Column] public int $pages,
        #[ORM\Column] public DateTimeImmutable $published,
    ) {}
}

$scale = (float) ($argv[1] ?? 1);
mt_srand(6);
$config = ORMSetup::createAttributeMetadataConfiguration([], true, cache: new ArrayAdapter());
$manager = new EntityManager(DriverManager::getConnection(['driver' => 'pdo_sqlite', 'memory' => true]), $config);
new SchemaTool($manager)->createSchema(array_map($manager->getClassMetadata(...), [Author::class, Book::class]));

$sum = 0;
for ($round = 0; $round < max(1, 200 * $scale); $round++) {
    for ($a = 0; $a < 20; $a++) {
        $author = new Author("Author $round.$a");
        for ($b = mt_rand(1, 8); $b > 0; $b--) {
            $published = new DateTimeImmutable(sprintf('%d-03-%02d', mt_rand(1900, 2020), mt_rand(1, 28)));
            $author->books->add(new Book($author, "Title $b", mt_rand(50, 900), $published));
        }
        $manager->persist($author);
    }
    $manager->flush();
    $manager->clear();

    $query = $manager->createQuery("SELECT a, b FROM Author a JOIN a.books b WHERE b.pages > $round ORDER BY a.name, b.id");
    foreach ($query->getResult() as $author) {
        foreach ($author->books as $book) {
            $book->pages += $book->id % 2;
            $sum = crc32("$sum $author->name $book->title $book->pages {$book->published->format('Y')}");
        }
    }
    $manager->flush();
    $manager->createQuery('DELETE FROM Book b')->execute();
    $manager->createQuery('DELETE FROM Author a')->execute();
    $manager->clear();
}
printf("doctrine_orm %08x\n", $sum);
