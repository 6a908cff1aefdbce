<?php

// A small application on Symfony's HttpKernel, from Debian's php-symfony-http-kernel and php-symfony-routing.

declare(strict_types=1);

use Symfony\Component\ErrorHandler\Exception\FlattenException;
use Symfony\Component\EventDispatcher\EventDispatcher;
use Symfony\Component\HttpFoundation\JsonResponse;
use Symfony\Component\HttpFoundation\Request;
use Symfony\Component\HttpFoundation\RequestStack;
use Symfony\Component\HttpKernel\Controller\ArgumentResolver;
use Symfony\Component\HttpKernel\Controller\ControllerResolver;
use Symfony\Component\HttpKernel\EventListener\ErrorListener;
use Symfony\Component\HttpKernel\EventListener\ResponseListener;
use Symfony\Component\HttpKernel\EventListener\RouterListener;
use Symfony\Component\HttpKernel\HttpKernel;
use Symfony\Component\Routing\Matcher\UrlMatcher;
use Symfony\Component\Routing\RequestContext;
use Symfony\Component\Routing\Route;
use Symfony\Component\Routing\RouteCollection;

// Debian's Symfony is older than PHP 8.5, and its autoloaders find each other along the include path.
error_reporting(E_ALL & ~E_DEPRECATED);
set_include_path('/usr/share/php');
require_once 'Symfony/Component/HttpKernel/autoload.php';
require_once 'Symfony/Component/Routing/autoload.php';

function hello(Request $request, string $name): JsonResponse
{
    return new JsonResponse(['greeting' => "{$request->query->get('greeting', 'Hello')}, {$name}"]);
}

function show_error(FlattenException $exception): JsonResponse
{
    return new JsonResponse(['error' => $exception->getStatusText()], $exception->getStatusCode());
}

function boot_kernel(): HttpKernel
{
    $routes = new RouteCollection();
    $routes->add('hello', new Route('/hello/{name}', ['_controller' => hello(...)], methods: ['GET']));

    $requests = new RequestStack();
    $events = new EventDispatcher();
    $events->addSubscriber(new RouterListener(new UrlMatcher($routes, new RequestContext()), $requests, debug: false));
    $events->addSubscriber(new ResponseListener('UTF-8'));
    $events->addSubscriber(new ErrorListener(show_error(...)));

    return new HttpKernel($events, new ControllerResolver(), $requests, new ArgumentResolver());
}

function answer_request(HttpKernel $kernel): void
{
    $request = Request::createFromGlobals();
    $response = $kernel->handle($request);
    $response->send();
    $kernel->terminate($request, $response);
}
